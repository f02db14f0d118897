import { sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { type Day, dayOf } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import { groupBy } from "@/lib/common/group-by";
import { type Totals, totalsOf } from "@/lib/core/score/score";
import { TOKENS } from "../run";
import type { Receipt } from "./receipt";

export const RUNS_PER_PAGE = 4000;

/** A skill's counted runs from one millisecond up to another. As text they take a tenth of the memory. */
export interface RunPage {
  from: number;
  to: number;
  packed: string;
  totalsByDay: Map<Day, Totals>;
}

type Packed = [at: number, success: 0 | 1, tokens: number | null, rating: number | null];

export function runsOf({ packed }: RunPage): Receipt["runs"] {
  return (JSON.parse(`[${packed}]`) as Packed[]).map(([at, success, tokens, rating]) => ({
    at: new Date(at).toISOString(),
    success: success === 1,
    tokens,
    rating,
  }));
}

const MILLISECONDS = sql`floor(extract(epoch from at) * 1000)::bigint`;
const moment = (ms: number) => sql`to_timestamp(${ms / 1000}::float8)`;

export async function readPage(db: Db, skillId: number, from: number, to: number): Promise<RunPage> {
  const { packed } = await oneRow<{ packed: string }>(
    db,
    sql`select coalesce(string_agg(concat('[', ${MILLISECONDS}, ',', success::int, ',', coalesce(tokens::text, 'null'), ',',
                 coalesce(rating::text, 'null'), ']'), ',' order by at, success, tokens, rating), '') as packed
        from (select at, success, ${TOKENS} as tokens, rating from executions
              where skill_id = ${skillId} and trusted and success is not null
                and at >= ${moment(from)} and at < ${moment(to)}) counted`,
  );
  const runs = (JSON.parse(`[${packed}]`) as Packed[]).map(([at, success, tokens, rating]) => ({
    at,
    success: success === 1,
    tokens,
    rating,
  }));
  const byDay = groupBy(runs, ({ at }) => dayOf(at));
  return { from, to, packed, totalsByDay: new Map([...byDay].map(([day, own]) => [day, totalsOf(own)])) };
}

/** One short statement at a time, so the pages are not of one moment. */
export async function readPages(db: Db, skillId: number, start: number, end: number): Promise<RunPage[]> {
  const pages: RunPage[] = [];
  for (let from = start; from < end; ) {
    const { last } = await oneRow<{ last: number | null }>(
      db,
      sql`select (select ${MILLISECONDS} from (
            select at from executions where skill_id = ${skillId} and at >= ${moment(from)}
            order by at offset ${RUNS_PER_PAGE} limit 1) found) as last`,
    );
    const to = Math.min(end, (last ?? end) + 1);
    pages.push(await readPage(db, skillId, from, to));
    from = to;
    await giveWay();
  }
  return pages;
}
