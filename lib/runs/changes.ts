import { type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { chunks } from "@/db/unnest";
import { type Day, dayOf } from "@/lib/common/days";
import { tokensOf } from "@/lib/common/tokens";
import type { Decider } from "./record";
import { BILLED_TOKENS, DECIDER, deciderOf, ownTokens, type Run, TOKENS } from "./run";

/** A run added to the rollups (1) or withdrawn from them (-1). Changes add up alike in any order. */
export type Change = [
  sign: 1 | -1,
  skillId: number,
  keyId: number,
  trusted: boolean,
  day: Day,
  source: string | null,
  model: string | null,
  version: string | null,
  success: boolean | null,
  verified: boolean | null,
  rating: number | null,
  skipped: boolean,
  tokens: number | null,
  // Changes that the first release queued end here.
  inherited?: number,
  decider?: Decider | null,
  interrupted?: boolean | null,
  machine?: string | null,
  invokedBy?: string | null,
];

export const CHANGES_PER_ROW = 5000;

export function changeOf(run: Run, sign: 1 | -1): Change {
  const { skillId, keyId, trusted, source, model, version, success, verified, rating, ratingSkipped } = run;
  const day = dayOf(Date.parse(run.at));
  const tokens = ownTokens(run);
  return [
    sign,
    skillId,
    keyId,
    trusted,
    day,
    source,
    model,
    version,
    success,
    verified,
    rating,
    ratingSkipped,
    tokens,
    (tokensOf(run) ?? 0) - (tokens ?? 0),
    deciderOf(run),
    run.interrupted,
    run.machine ?? null,
    run.invokedBy,
  ];
}

/** `changeOf` in SQL, over the columns of `executions`. */
export function changeSql(sign: 1 | -1, skillId: SQL, trusted: SQL): SQL {
  return sql`json_build_array(${sql.raw(String(sign))}, ${skillId}, key_id, ${trusted}, at::date - date '1970-01-01',
    source, model, version, success, verified, rating, rating_skipped, ${TOKENS},
    coalesce(${BILLED_TOKENS} - ${TOKENS}, 0), ${DECIDER}, interrupted, machine, invoked_by)`;
}

export async function queueChanges(tx: Db, changes: Change[]): Promise<void> {
  for (const chunk of chunks(changes, CHANGES_PER_ROW)) {
    await tx.execute(sql`insert into pending_changes (changes) values (${JSON.stringify(chunk)})`);
  }
}

/** Queues the rows of `changes`, a query with one JSON column named `change`. */
export function queueChangesSql(changes: SQL): SQL {
  return sql`insert into pending_changes (changes)
    select json_agg(change)::text from (select change, row_number() over () as n from (${changes}) given) numbered
    group by n / ${sql.raw(String(CHANGES_PER_ROW))}`;
}
