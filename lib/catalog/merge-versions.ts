import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { lockCatalog } from "@/lib/quality/ratings/write-ratings";
import { updateSkills } from "@/lib/skills/write-skills";
import { versionsOf } from "./versions";

/**
 * Files the versions of one skill below those of the skill that takes it over, whose newest stays its newest.
 * A digest that both have keeps the ratings and review that it has there.
 */
export async function mergeVersions(tx: Db, fromSkillId: number, intoSkillId: number): Promise<void> {
  await lockCatalog(tx);
  const [newest] = await versionsOf(tx, fromSkillId);
  if (!newest || fromSkillId === intoSkillId) return;
  const [kept] = await versionsOf(tx, intoSkillId);
  await tx.execute(sql`
    update skill_versions set sequence = sequence + (select max(sequence) from skill_versions where skill_id = ${fromSkillId})
    where skill_id = ${intoSkillId}`);
  await tx.execute(sql`
    update skill_versions set skill_id = ${intoSkillId}
    where skill_id = ${fromSkillId} and digest not in (select digest from skill_versions where skill_id = ${intoSkillId})`);
  await updateSkills(tx, [
    { id: intoSkillId, latestVersionId: (kept ?? newest).id, provenance: (kept ?? newest).provenance },
  ]);
}
