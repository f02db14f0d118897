import { type SQL, sql } from "drizzle-orm";

/** Whether a curator has withdrawn a row's task, for any of its skills. */
export function isWithdrawn(table: "trials" | "evaluation_tasks"): SQL {
  const row = sql.raw(table);
  // The first test is one hash lookup, and settles nearly every row.
  return sql`(${row}.task in (select task from task_standings where withdrawn)
    and exists (select from task_standings standing
                where withdrawn and standing.skill_id = any(${row}.skill_ids) and standing.task = ${row}.task))`;
}
