import { sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, formatDay, today } from "@/lib/common/days";
import { type Movement, movementBetween } from "@/lib/core/score/movement";
import { type Evidence, evidenceOf, versionDebuts } from "@/lib/runs/evidence";
import { historyOf } from "@/lib/runs/history";
import { type RatingReason, type RecentRun, recentReasons, recentRuns } from "@/lib/runs/recent-runs";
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
  recent: RecentRun[];
  reasons: RatingReason[] | null;
  lastDayWithRuns: Day | null;
}

async function versionMarks(db: Db, skillId: number, from: Day, to: Day): Promise<SkillResults["versionMarks"]> {
  const imports = await rows<{ version: string; day: Day }>(
    db,
    sql`select digest as version, imported_at::date - date '1970-01-01' as day from skill_versions where skill_id = ${skillId} order by sequence`,
  );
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
  const [history, marks, evidence, recent, reasons, last] = await Promise.all([
    historyOf(db, skill.id, from, asOf, filter),
    versionMarks(db, skill.id, from, asOf),
    evidenceOf(db, skill.id, asOf, filter),
    recentRuns(db, actor, skill, asOf, filter),
    recentReasons(db, actor, skill, asOf, filter),
    oneRow<{ day: Day | null }>(
      db,
      sql`select max(day) as day from daily_totals where skill_id = ${skill.id} and runs > 0`,
    ),
  ]);
  const [before, after] = [asOf - 7, asOf].map((wanted) => history.find(({ day }) => day === wanted));
  return {
    history: history.map(toHistoryRow),
    versionMarks: marks,
    sinceLastWeek: before && after ? movementBetween(before, after) : null,
    evidence,
    recent,
    reasons,
    lastDayWithRuns: last.day,
  };
}
