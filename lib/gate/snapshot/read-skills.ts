import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import type { GateVersion } from "@/lib/core/gate/gate";
import { IS_SHOWN } from "@/lib/skills/skill";

export interface SkillRow {
  key: number;
  id: string;
  agentGenerated: boolean;
  hurts: boolean;
  /** Newest first; none for a skill known only from logs. */
  versions: GateVersion[];
}

type VersionCells = [
  id: number,
  safety: number | null,
  completeness: number,
  executability: number,
  maintainability: number,
  costAwareness: number,
  review: GateVersion["review"],
  awaitsCurator: boolean,
  scanFindings: number | null,
  descriptionLength: number | null,
];

/** What the gate needs of these skills, leaving out those that are unlisted, retired or merged. */
export async function readSkills(db: Db, ids: number[]): Promise<SkillRow[]> {
  const found = await rows<Omit<SkillRow, "versions"> & { versions: string | null }>(
    db,
    sql`select id as key, slug as id, provenance = 'agent' as "agentGenerated",
          coalesce((select verdict = 'hurts' from skill_deltas where skill_id = skills.id and model = ''), false) as hurts,
          (select json_agg(json_build_array(v.id, safety, completeness, executability, maintainability, cost_awareness,
                    case when blocked then 'blocked' when approved_at is not null then 'approved' end,
                    awaiting_curator, (select finding_count from scans where version_id = v.id),
                    case when has_files then length(description) end)
                  order by v.id = skills.latest_version_id desc, sequence desc)::text
           from skill_versions v where v.skill_id = skills.id) as versions
        from skills where id = any(${arrayOf("int", ids)}) and ${IS_SHOWN}`,
  );
  return found.map((row) => ({
    ...row,
    versions: (JSON.parse(row.versions ?? "[]") as VersionCells[]).map(toVersion),
  }));
}

function toVersion(cells: VersionCells): GateVersion {
  const [
    id,
    safety,
    completeness,
    executability,
    maintainability,
    cost_awareness,
    review,
    awaitsCurator,
    findings,
    descriptionLength,
  ] = cells;
  return {
    id,
    ratings: safety === null ? null : { safety, completeness, executability, maintainability, cost_awareness },
    review,
    awaitsCurator,
    scan: findings === null ? null : findings === 0 ? "clean" : "findings",
    descriptionLength,
  };
}
