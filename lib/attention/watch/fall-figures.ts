import { and, count, desc, eq, gte, isNotNull, lt, min, type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { total } from "@/db/expressions";
import { executions } from "@/db/schema/runs";
import { shortDigest } from "@/lib/catalog/versions";
import { DAY_MS, dayOf, formatDay } from "@/lib/common/days";
import { formatNumber, formatPercent, formatTime } from "@/lib/common/format";
import { plural, quote } from "@/lib/common/text";
import { TOKENS } from "@/lib/runs/run";

/** A version or model came in if its share of the runs rose by this much. */
const SHARE_RISE = 0.4;
/** It is compared with the runs just before, so that one that came in weeks earlier is not blamed. */
const RUNS_JUST_BEFORE = 30;

/** Evaluations' runs are left out: they are trials on chosen tasks, not use. */
export const IS_REAL_USE = sql`(trusted and source is distinct from 'sandbox')`;

function watchedRunsOf(skillId: number, from: number, now: number): SQL | undefined {
  const { at, success } = executions;
  const until = new Date((dayOf(now) + 1) * DAY_MS);
  return and(eq(executions.skillId, skillId), IS_REAL_USE, isNotNull(success), gte(at, new Date(from)), lt(at, until));
}

interface Wording {
  /** A run's value, or null. */
  value: SQL;
  change: string;
  worse: 1 | -1;
  figure(sum: number, runs: number): [figure: string, basis: string];
}

const WORDINGS = {
  regression: {
    value: sql`${executions.success}::int`,
    change: "Success of % fell",
    worse: -1,
    figure: (sum, runs) => [formatPercent(sum / runs), `${formatNumber(sum)} of ${plural(runs, "run")}`],
  },
  rating_fall: {
    value: sql`${executions.rating}`,
    change: "The mean rating of % fell",
    worse: -1,
    figure: (sum, runs) => [formatNumber(sum / runs, 2), plural(runs, "rating")],
  },
  token_rise: {
    value: TOKENS,
    change: "Mean tokens a run of % rose",
    worse: 1,
    figure: (sum, runs) => [formatNumber(sum / runs), plural(runs, "run")],
  },
} satisfies Record<string, Wording>;

export type RunMeasure = keyof typeof WORDINGS;

interface Group {
  after: boolean;
  recent: boolean;
  version: string | null;
  model: string | null;
  runs: number;
  sum: number;
  first: Date | null;
}

function sumOf(groups: Group[], field: "runs" | "sum"): number {
  return groups.reduce((sum, group) => sum + group[field], 0);
}

function newcomer(before: Group[], after: Group[], field: "version" | "model"): string[] {
  const shareOf = (groups: Group[], name: string): number =>
    sumOf(
      groups.filter((group) => group[field] === name),
      "runs",
    ) / sumOf(groups, "runs");
  return [...new Set(after.flatMap((group) => group[field] ?? []))]
    .filter((name) => shareOf(after, name) - shareOf(before, name) >= SHARE_RISE)
    .map((name) => {
      const shown = /^[0-9a-f]{64}$/.test(name) ? shortDigest(name) : quote(name);
      const [was, is] = [before, after].map((groups) => formatPercent(shareOf(groups, name)));
      return `The ${field} changed then: ${shown} has ${is} of the runs since, and had ${was} of the ${plural(sumOf(before, "runs"), "run")} just before.`;
    });
}

/** Exact figures from every run on either side of `since`, and what changed then. Null where they show no worsening. */
export async function describeFall(
  db: Db,
  skill: { id: number; slug: string },
  kind: RunMeasure,
  { from, since, now }: Record<"from" | "since" | "now", number>,
): Promise<string | null> {
  const { value, change, worse, figure } = WORDINGS[kind];
  const isMeasured = and(watchedRunsOf(skill.id, from, now), sql`${value} is not null`);
  const justBefore = await db
    .select({ at: executions.at })
    .from(executions)
    .where(and(isMeasured, lt(executions.at, new Date(since))))
    .orderBy(desc(executions.at))
    .limit(RUNS_JUST_BEFORE);
  const groups: Group[] = await db
    .select({
      after: sql<boolean>`${gte(executions.at, new Date(since))}`,
      recent: sql<boolean>`${gte(executions.at, justBefore.at(-1)?.at ?? new Date(since))}`,
      version: executions.version,
      model: executions.model,
      runs: count(),
      sum: total(value),
      first: min(executions.at),
    })
    .from(executions)
    .where(isMeasured)
    .groupBy(sql`1, 2, 3, 4`);
  const [before, after] = [groups.filter((group) => !group.after), groups.filter((group) => group.after)];
  const meanOf = (side: Group[]): number => sumOf(side, "sum") / sumOf(side, "runs");
  if (Math.sign(meanOf(after) - meanOf(before)) !== worse) return null;
  const [was, wasOf] = figure(sumOf(before, "sum"), sumOf(before, "runs"));
  const [is, isOf] = figure(sumOf(after, "sum"), sumOf(after, "runs"));
  const latest = before.filter(({ recent }) => recent);
  const changes = [...newcomer(latest, after, "version"), ...newcomer(latest, after, "model")];
  return [
    `${change.replace("%", () => skill.slug)} from ${was} to ${is} since ${formatTime(since)} UTC:`,
    `${isOf} since then, against ${wasOf} from ${formatDay(dayOf(Math.min(...before.map(({ first }) => Number(first)))))} until then.`,
    ...(changes.length > 0 ? changes : ["These runs show no change of version or model."]),
  ].join(" ");
}
