import { type SQL, sql } from "drizzle-orm";
import type { Columns } from "@/db/unnest";
import { type Day, windowStart } from "@/lib/common/days";
import type { Totals } from "@/lib/core/score/score";

export interface RunFilter {
  model?: string;
  source?: string;
  version?: string;
}

/** Sums rows of `daily_runs` into Totals. */
export const SUMMED_TOTALS = sql`coalesce(sum(runs), 0) as runs, coalesce(sum(passes), 0) as passes,
  coalesce(sum(stars1 + 2 * stars2 + 3 * stars3 + 4 * stars4 + 5 * stars5), 0) as "ratingSum",
  coalesce(sum(stars1 + stars2 + stars3 + stars4 + stars5), 0) as "ratingCount",
  coalesce(sum(token_sum), 0)::bigint as "tokenSum", coalesce(sum(token_runs), 0) as "tokenRuns"`;

/** Selects Totals from `scores`. */
export const STORED_TOTALS = sql`runs, passes, rating_sum as "ratingSum", rating_count as "ratingCount",
  token_sum as "tokenSum", token_runs as "tokenRuns"`;

/** The rows of `daily_runs` or `executions` that a filter keeps. */
export function matching({ model, source, version }: RunFilter): SQL {
  const conditions = [sql`true`];
  if (model) conditions.push(sql`model = ${model}`);
  if (source) conditions.push(sql`coalesce(source, 'agent') = ${source}`);
  if (version) conditions.push(sql`version = ${version}`);
  return sql.join(conditions, sql` and `);
}

/** The rows of `daily_runs` that count, from the window of `first` to that of `last`. */
export function countedIn(first: Day, last: Day, filter: RunFilter = {}): SQL {
  return sql`daily_runs.trusted and day between ${windowStart(first)} and ${last} and ${matching(filter)}`;
}

/** The rows of `executions` in the window that ends with `day`. */
export function atWithinWindow(day: Day): SQL {
  return sql`executions.at >= to_timestamp(${windowStart(day) * 86_400}) and executions.at < to_timestamp(${(day + 1) * 86_400})`;
}

export const TOTALS_COLUMNS: Columns<Totals> = {
  runs: ["int", (totals) => totals.runs],
  passes: ["int", (totals) => totals.passes],
  rating_sum: ["int", (totals) => totals.ratingSum],
  rating_count: ["int", (totals) => totals.ratingCount],
  token_runs: ["int", (totals) => totals.tokenRuns],
  token_sum: ["bigint", (totals) => totals.tokenSum],
};

const SUMMED_DAYS = sql`coalesce(sum(runs), 0) as runs, coalesce(sum(passes), 0) as passes,
  coalesce(sum(rating_sum), 0) as "ratingSum", coalesce(sum(rating_count), 0) as "ratingCount",
  coalesce(sum(token_sum), 0)::bigint as "tokenSum", coalesce(sum(token_runs), 0) as "tokenRuns"`;

export function isFiltered({ model, source, version }: RunFilter): boolean {
  return Boolean(model || source || version);
}

/** `TOTALS from ROLLUP where …` over the windows of `first` to `last`, from the smallest rollup that has the filter. */
export function sumCounted(first: Day, last: Day, filter: RunFilter = {}): SQL {
  return isFiltered(filter)
    ? sql`${SUMMED_TOTALS} from daily_runs where ${countedIn(first, last, filter)}`
    : sql`${SUMMED_DAYS} from daily_totals where day between ${windowStart(first)} and ${last}`;
}
