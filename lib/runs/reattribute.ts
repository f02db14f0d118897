import { type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { KEY_COUNTS_FOR_SKILL } from "@/lib/accounts/trust";
import { changeSql, queueChangesSql } from "./changes";

/**
 * Brings the runs that match `which` (a condition on `executions`) under the trust now in force, and moves them to
 * `toSkillId` if given. The caller holds `lockAttribution`, so no run changes between the two statements.
 */
export async function reattributeRuns(tx: Db, which: SQL, toSkillId?: number): Promise<void> {
  const target = toSkillId === undefined ? sql`executions.skill_id` : sql`${toSkillId}::int`;
  const due = sql`keys.id = executions.key_id and skills.id = ${target} and (${which})
    and (skills.id <> executions.skill_id or executions.trusted <> ${KEY_COUNTS_FOR_SKILL})`;
  const withdrawn = changeSql(-1, sql`skill_id`, sql`executions.trusted`);
  const added = changeSql(1, sql`skills.id`, KEY_COUNTS_FOR_SKILL);
  await tx.execute(
    queueChangesSql(
      sql`select unnest(array[${withdrawn}, ${added}]) as change from executions, keys, skills where ${due}`,
    ),
  );
  await tx.execute(
    sql`update executions set skill_id = skills.id, trusted = ${KEY_COUNTS_FOR_SKILL} from keys, skills where ${due}`,
  );
}
