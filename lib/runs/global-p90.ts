import { between, type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { dailyP90 } from "@/db/schema/runs";
import { unnest } from "@/db/unnest";
import { type Day, windowStart } from "@/lib/common/days";
import { p90Rank } from "@/lib/core/score/score";
import { bandOf, bandRange } from "./aggregation/token-bands";

/** The global P90, and how many token counts lie below, at and above it. */
export interface GlobalP90 {
  p90: number | null;
  below: number;
  at: number;
  above: number;
}

export interface Bin {
  value: number;
  runs: number;
}

/** The bin that holds the given rank, among bins in ascending order, and how many runs come before it. */
function binAtRank(bins: Bin[], rank: number): Bin & { before: number } {
  let before = 0;
  for (const bin of bins) {
    if (before + bin.runs >= rank) return { ...bin, before };
    before += bin.runs;
  }
  throw new Error("The token counts and their bands disagree; rebuild the rollups.");
}

async function binsOf(db: Db, query: SQL, extra: Bin[]): Promise<Bin[]> {
  const given = unnest(extra, { value: ["bigint", (bin) => bin.value], runs: ["int", (bin) => bin.runs] });
  const counts = extra.length === 0 ? query : sql`${query} union all select * from ${given}`;
  return rows<Bin>(db, sql`select value, sum(runs) as runs from (${counts}) counts group by value order by value`);
}

/** Exact, in two steps: the band that holds the rank, then the counts within that band. `extra` counts are for a what-if. */
export async function computeP90(db: Db, day: Day, extra: Bin[] = []): Promise<GlobalP90> {
  const first = windowStart(day);
  const bands = await binsOf(
    db,
    sql`select band as value, runs from token_bands where day between ${first} and ${day}`,
    extra.map(({ value, runs }) => ({ value: bandOf(value), runs })),
  );
  const count = bands.reduce((sum, band) => sum + band.runs, 0);
  if (count === 0) return { p90: null, below: 0, at: 0, above: 0 };
  const band = binAtRank(bands, p90Rank(count));
  const [low, high] = bandRange(band.value);
  const within = await binsOf(
    db,
    sql`select value, runs from generate_series(${first}::int, ${day}::int) each_day,
        lateral (select tokens as value, runs from token_counts where day = each_day and tokens between ${low} and ${high} offset 0) of_day`,
    extra.filter(({ value }) => value >= low && value <= high),
  );
  const exact = binAtRank(within, p90Rank(count) - band.before);
  const below = band.before + exact.before;
  return { p90: exact.value, below, at: exact.runs, above: count - below - exact.runs };
}

/** The global P90 of each of these days. */
export async function globalP90s(db: Db, days: Day[]): Promise<Map<Day, GlobalP90>> {
  if (days.length === 0) return new Map();
  const [first, last] = [days.reduce((a, b) => Math.min(a, b)), days.reduce((a, b) => Math.max(a, b))];
  const stored = await db
    .select()
    .from(dailyP90)
    .where(between(dailyP90.day, first, last));
  const byDay = new Map(stored.map(({ day, ...p90 }) => [day, p90]));
  for (const day of days) if (!byDay.has(day)) byDay.set(day, await computeP90(db, day));
  return byDay;
}

export async function globalP90(db: Db, day: Day): Promise<GlobalP90> {
  return (await globalP90s(db, [day])).get(day) as GlobalP90;
}

/** For the aggregator alone, under its lock. */
export async function storeP90(tx: Db, day: Day): Promise<number | null> {
  const { p90, below, at, above } = await globalP90(tx, day);
  await tx.execute(
    sql`insert into daily_p90 values (${day}, ${p90}, ${below}, ${at}, ${above}) on conflict do nothing`,
  );
  return p90;
}
