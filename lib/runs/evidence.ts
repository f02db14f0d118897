import { and, between, eq, gt, ne, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { total } from "@/db/expressions";
import { dailyDeciders, dailyRuns } from "@/db/schema/runs";
import { type Day, windowStart } from "@/lib/common/days";
import { compareCodePoints } from "@/lib/common/text";
import { addTotals, emptyTotals, type Totals } from "@/lib/core/score/score";
import { countFailedLoads } from "./failed-loads";
import type { Decider } from "./record";
import { matching, type RunFilter, SUMMED_TOTALS } from "./totals-sql";

export interface Split {
  /** Empty where the runs gave none. */
  name: string;
  totals: Totals;
}

/** What stands behind a skill's score in one window, and what was kept out of it. */
export interface Evidence {
  byModel: Split[];
  bySource: Split[];
  byVersion: Split[];
  /** How many ratings of 1 to 5. */
  stars: number[];
  reporters: number;
  /** Of the counted runs, from the key that sent the most. */
  largestShare: number | null;
  verified: number;
  /** Counted runs by who gave their outcome; `null` where the record did not say. */
  byDecider: { decider: Decider | null; runs: number; passes: number }[];
  /** Averages over the counted runs that give tokens: what the score counts, and all that was billed. */
  tokens: { own: number; billed: number } | null;
  /** Of those with no outcome, the ones that the user stopped. */
  interrupted: number;
  failedLoads: number;
  /** Trusted runs whose outcome was never reported. */
  unknown: number;
  /** Of those, the ones opened over MCP. */
  neverClosed: number;
  skipped: number;
  untrusted: { runs: number; passes: number; unknown: number };
}

type Group = Totals &
  Record<"keyId" | "verified" | "unknown" | "skipped" | "interrupted" | "inherited", number> &
  Record<"model" | "source" | "version", string> & { trusted: boolean; stars: number[] };

function splitBy(groups: Group[], nameOf: (group: Group) => string): Split[] {
  const totals = new Map<string, Totals>();
  for (const group of groups) totals.set(nameOf(group), addTotals(totals.get(nameOf(group)) ?? emptyTotals(), group));
  return Array.from(totals, ([name, totals]) => ({ name, totals }))
    .filter((split) => split.totals.runs > 0)
    .sort((a, b) => b.totals.runs - a.totals.runs || compareCodePoints(a.name, b.name));
}

const sumOf = (groups: Group[], read: (group: Group) => number): number =>
  groups.reduce((sum, group) => sum + read(group), 0);

async function byDecider(
  db: Db,
  skillId: number,
  day: Day,
  filter: RunFilter,
  all: Totals,
): Promise<Evidence["byDecider"]> {
  const stated = await db
    .select({
      decider: sql<Decider>`${dailyDeciders.decidedBy}`,
      runs: total(dailyDeciders.runs),
      passes: total(dailyDeciders.passes),
    })
    .from(dailyDeciders)
    .where(and(eq(dailyDeciders.skillId, skillId), between(dailyDeciders.day, windowStart(day), day), matching(filter)))
    .groupBy(dailyDeciders.decidedBy)
    .orderBy(dailyDeciders.decidedBy);
  const rest = (count: "runs" | "passes"): number => stated.reduce((left, row) => left - row[count], all[count]);
  return [...stated, { decider: null, runs: rest("runs"), passes: rest("passes") }].filter(({ runs }) => runs > 0);
}

export async function evidenceOf(db: Db, skillId: number, day: Day, filter: RunFilter = {}): Promise<Evidence> {
  const groups = await rows<Group>(
    db,
    sql`select key_id as "keyId", trusted, model, source, version, ${SUMMED_TOTALS},
          sum(verified) as verified, sum(unknown) as unknown, sum(skipped) as skipped,
          sum(interrupted) as interrupted, sum(inherited_sum)::bigint as inherited,
          array[sum(stars1), sum(stars2), sum(stars3), sum(stars4), sum(stars5)]::int[] as stars
        from daily_runs where skill_id = ${skillId} and day between ${windowStart(day)} and ${day} and ${matching(filter)}
        group by key_id, trusted, model, source, version`,
  );
  const trusted = groups.filter((group) => group.trusted);
  const apart = groups.filter((group) => !group.trusted);
  const byKey = splitBy(trusted, (group) => String(group.keyId));
  const all = trusted.reduce<Totals>((sum, group) => addTotals(sum, group), emptyTotals());
  const billed = all.tokenSum + sumOf(trusted, (group) => group.inherited);
  return {
    byDecider: await byDecider(db, skillId, day, filter, all),
    tokens: all.tokenRuns > 0 ? { own: all.tokenSum / all.tokenRuns, billed: billed / all.tokenRuns } : null,
    interrupted: sumOf(trusted, (group) => group.interrupted),
    failedLoads: await countFailedLoads(db, skillId, day),
    byModel: splitBy(trusted, (group) => group.model),
    bySource: splitBy(trusted, (group) => group.source),
    byVersion: splitBy(trusted, (group) => group.version),
    stars: [0, 1, 2, 3, 4].map((index) => sumOf(trusted, (group) => group.stars[index] ?? 0)),
    reporters: byKey.length,
    largestShare: byKey[0] ? byKey[0].totals.runs / sumOf(trusted, (group) => group.runs) : null,
    verified: sumOf(trusted, (group) => group.verified),
    unknown: sumOf(trusted, (group) => group.unknown),
    neverClosed: sumOf(trusted, (group) => (group.source === "mcp" ? group.unknown : 0)),
    skipped: sumOf(trusted, (group) => group.skipped),
    untrusted: {
      runs: sumOf(apart, (group) => group.runs),
      passes: sumOf(apart, (group) => group.passes),
      unknown: sumOf(apart, (group) => group.unknown),
    },
  };
}

/** The first day on which each version that the runs name was counted, between two days. */
export function versionDebuts(db: Db, skillId: number, from: Day, to: Day): Promise<{ version: string; day: Day }[]> {
  return db
    .select({ version: dailyRuns.version, day: sql<Day>`min(${dailyRuns.day})` })
    .from(dailyRuns)
    .where(
      and(
        eq(dailyRuns.skillId, skillId),
        eq(dailyRuns.trusted, true),
        gt(dailyRuns.runs, 0),
        ne(dailyRuns.version, ""),
      ),
    )
    .groupBy(dailyRuns.version)
    .having(({ day }) => between(day, from, to))
    .orderBy(({ day, version }) => [day, version]);
}
