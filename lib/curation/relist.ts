import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { updateSkills } from "@/lib/skills/write-skills";
import { hasTrustedTrials } from "@/lib/trials/reattribute";

/** Lists those of the skills that have files or trusted evidence, and no others. `which` is a condition on `skills`. */
export async function relist(tx: Db, which: SQL): Promise<void> {
  const due = sql`(latest_version_id is not null or ${hasTrustedTrials}
    or exists (select from executions where executions.skill_id = skills.id and executions.trusted))`;
  await updateSkills(
    tx,
    await rows(tx, sql`select id, not listed as listed from skills where (${which}) and listed <> ${due}`),
  );
}
