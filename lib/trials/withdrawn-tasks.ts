import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { taskStandings } from "@/db/schema/trials";

/** Whether a curator has withdrawn a row's task, for any of its skills. */
export function isWithdrawn(table: "trials" | "evaluation_tasks"): SQL {
  const row = sql.raw(table);
  // The first test is one hash lookup, and settles nearly every row.
  return sql`(${row}.task in (select task from task_standings where withdrawn)
    and exists (select from task_standings standing
                where withdrawn and standing.skill_id = any(${row}.skill_ids) and standing.task = ${row}.task))`;
}

export async function withdrawnTasks(db: Db, skillId: number): Promise<string[]> {
  const which = and(eq(taskStandings.skillId, skillId), eq(taskStandings.withdrawn, true));
  const found = await db.select().from(taskStandings).where(which).orderBy(taskStandings.task);
  return found.map(({ task }) => task);
}
