import { and, eq, gt, max, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { dailyTotals } from "@/db/schema/runs";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, formatDay, today } from "@/lib/common/days";
import { type Movement, movementBetween } from "@/lib/core/score/movement";
import { type Evidence, evidenceOf, versionDebuts } from "@/lib/runs/evidence";
import { historyOf } from "@/lib/runs/history";
import { type RatingReason, type RecentRun, recentReasons, recentRuns } from "@/lib/runs/recent-runs";
import { type DayOfUse, usesByDay } from "@/lib/runs/usage";
import type { SkillRef } from "@/lib/skills/skill";
import type { History, View } from "./schemas";
import { toHistoryRow } from "./skill-history";

const CHART_DAYS = 180;

export interface SkillResults {
  history: History["days"];
  /** Days on which a version was imported or first seen in the runs. */
  versionMarks: { day: string; label: string }[];
  sinceLastWeek: Movement | null;
  evidence: Evidence;
  uses: DayOfUse[];
  recent: RecentRun[];
  reasons: RatingReason[] | null;
  lastDayWithRuns: Day | null;
}

async function versionMarks(db: Db, skillId: number, from: Day, to: Day): Promise<SkillResults["versionMarks"]> {
  const imports = await db
    .select({ version: skillVersions.digest, day: sql<Day>`${skillVersions.importedAt}::date - date '1970-01-01'` })
    .from(skillVersions)
    .where(eq(skillVersions.skillId, skillId))
    .orderBy(skillVersions.sequence);
  const debuts = (await versionDebuts(db, skillId, from, to)).filter(
    ({ version }) => !imports.some((known) => version.endsWith(known.version)),
  );
  const labels = new Map(
    [...imports, ...debuts].map(({ day, version }) => [
      day,
      version.replace(/^(?:sha256:)?([0-9a-f]{7})[0-9a-f]{57}$/, "$1"),
    ]),
  );
  return [...labels]
    .filter(([day]) => day >= from && day <= to)
    .map(([day, label]) => ({ day: formatDay(day), label }));
}

/** All that the results tab shows beside the score itself. */
export async function skillResults(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  { asOf = today(), ...filter }: View,
): Promise<SkillResults> {
  permit(actor, "read");
  const from = asOf - CHART_DAYS + 1;
  const [history, marks, evidence, uses, recent, reasons, last] = await Promise.all([
    historyOf(db, skill.id, from, asOf, filter),
    versionMarks(db, skill.id, from, asOf),
    evidenceOf(db, skill.id, asOf, filter),
    usesByDay(db, skill.id, asOf, filter),
    recentRuns(db, actor, skill, asOf, filter),
    recentReasons(db, actor, skill, asOf, filter),
    db
      .select({ day: max(dailyTotals.day) })
      .from(dailyTotals)
      .where(and(eq(dailyTotals.skillId, skill.id), gt(dailyTotals.runs, 0)))
      .then(only),
  ]);
  const [before, after] = [asOf - 7, asOf].map((wanted) => history.find(({ day }) => day === wanted));
  return {
    history: history.map(toHistoryRow),
    versionMarks: marks,
    sinceLastWeek: before && after ? movementBetween(before, after) : null,
    evidence,
    uses,
    recent,
    reasons,
    lastDayWithRuns: last.day,
  };
}
