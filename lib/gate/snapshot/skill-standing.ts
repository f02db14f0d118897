import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { formatDay, today } from "@/lib/common/days";
import { explainHold, type Hold } from "@/lib/core/gate/explain";
import type { Gate, GateVersion } from "@/lib/core/gate/gate";
import { type Quality, toQuality } from "@/lib/core/quality/quality";
import type { KnownSkill } from "./snapshot";

export interface SkillStanding {
  id: string;
  versionId: number;
  quality: Quality | null;
  executionScore: number | null;
  /** Null where that version passes. */
  hold: Hold | null;
}

export interface RecentRuns {
  /** In the last 30 days, from trusted keys of any deployment, whatever the outcome. */
  recentRuns: number;
  lastRun: string | null;
}

/** How a version, by default the newest, stands with a gate. */
export function standingOf(
  gate: Gate,
  skill: KnownSkill,
  version: GateVersion | undefined = skill.versions[0],
): SkillStanding {
  return {
    id: skill.id,
    versionId: version?.id ?? 0,
    quality: version?.ratings ? toQuality(version.ratings) : null,
    executionScore: skill.executionScore,
    hold: explainHold(gate, skill, version),
  };
}

/** The `most` of these skills that ran most in the last 30 days, filled up with ones that did not run. Ties keep one order. */
export async function mostRun(
  db: Db,
  skills: KnownSkill[],
  most: number,
): Promise<{ runs: number; running: number; top: (RecentRuns & { skill: KnownSkill })[] }> {
  if (skills.length === 0) return { runs: 0, running: 0, top: [] };
  const found = await rows<{ key: number; runs: number; day: number; allRuns: number; running: number }>(
    db,
    sql`select skill_id as key, sum(runs + unknown) as runs, max(day) as day,
          (sum(sum(runs + unknown)) over ())::bigint as "allRuns", count(*) over () as running
        from daily_runs
        where trusted and day between ${today() - 29} and ${today()} and skill_id = any(${arrayOf(
          "int",
          skills.map(({ key }) => key),
        )})
        group by skill_id having sum(runs + unknown) > 0 order by 2 desc, 1 limit ${Math.min(most, skills.length)}`,
  );
  const byKey = new Map(found.map((row) => [row.key, row]));
  const idle = skills.filter(({ key }) => !byKey.has(key)).slice(0, most - found.length);
  const top = [...skills.filter(({ key }) => byKey.has(key)), ...idle].map((skill) => {
    const row = byKey.get(skill.key);
    return { skill, recentRuns: row?.runs ?? 0, lastRun: row ? formatDay(row.day) : null };
  });
  return {
    runs: found[0]?.allRuns ?? 0,
    running: found[0]?.running ?? 0,
    top: top.sort((a, b) => b.recentRuns - a.recentRuns || a.skill.key - b.skill.key),
  };
}
