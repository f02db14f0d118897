import { type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skills } from "@/db/schema/skills";
import { updateSkills } from "@/lib/skills/write-skills";
import { hasTrustedTrials } from "./trust";

/** Lists those of the skills that have files or trusted evidence, and no others. `which` is a condition on `skills`. */
export async function relist(tx: Db, which: SQL): Promise<void> {
  const due = sql`(latest_version_id is not null or ${hasTrustedTrials}
    or exists (select from executions where executions.skill_id = skills.id and executions.trusted))`;
  await updateSkills(
    tx,
    await tx
      .select({ id: skills.id, listed: sql<boolean>`not ${skills.listed}` })
      .from(skills)
      .where(sql`(${which}) and ${skills.listed} <> ${due}`),
  );
}
