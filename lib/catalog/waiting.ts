import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { arrayOf } from "@/db/unnest";

/** Of a row of `skill_versions`: a curator stopped a version below it, and has approved none that came after that one. */
export const FOLLOWS_A_STOP = sql`exists (
  select from skill_versions stopped
  left join version_ratings curated on curated.version_id = stopped.id and curated.rater = 'curator'
  where stopped.skill_id = skill_versions.skill_id and stopped.sequence < skill_versions.sequence
    and (stopped.blocked or curated.safety = 0 or curated.executability = 0)
    and not exists (
      select from skill_versions cleared
      where cleared.skill_id = stopped.skill_id and cleared.approved_at is not null
        and (cleared.id > stopped.id or (cleared.sequence > stopped.sequence and cleared.approved_at >= cleared.imported_at))))`;

/** It has no rating, and the last version that has one is hard-blocked. So it mends nothing, whoever gave the zero. */
const COVERS_A_ZERO = sql`(skill_versions.safety is null and coalesce((
  select rated.safety = 0 or rated.executability = 0 from skill_versions rated
  where rated.skill_id = skill_versions.skill_id and rated.safety is not null order by rated.sequence desc limit 1), false))`;

/**
 * Of a skill's newest version, joined as `skill_versions`: it waits, and was put over a hard block without new rated
 * files. Lists go on treating the skill as blocked.
 */
export const STAYS_BLOCKED = sql<boolean>`case when skill_versions.awaiting_curator and skill_versions.approved_at is null then exists (
  select from skill_versions zeroed
  where zeroed.skill_id = skill_versions.skill_id and (zeroed.safety = 0 or zeroed.executability = 0)
    and (skill_versions.safety is null or zeroed.id > skill_versions.id)) else false end`;

/** Makes those of these versions wait for a curator that must. Their ratings have to be settled first. */
export async function markWaiting(tx: Db, versionIds: number[]): Promise<void> {
  if (versionIds.length === 0) return;
  await tx.execute(sql`
    update skill_versions set awaiting_curator = true
    where id = any(${arrayOf("int", versionIds)}) and approved_at is null and (${FOLLOWS_A_STOP} or ${COVERS_A_ZERO})`);
}

/** After approvals are taken back: those versions, and the later ones that they had cleared the way for. */
export async function markWaitingFrom(tx: Db, versionIds: number[]): Promise<void> {
  await tx.execute(sql`
    update skill_versions set awaiting_curator = true from skill_versions undone
    where undone.id = any(${arrayOf("int", versionIds)}) and skill_versions.skill_id = undone.skill_id
      and skill_versions.sequence >= undone.sequence and skill_versions.approved_at is null and ${FOLLOWS_A_STOP}`);
}
