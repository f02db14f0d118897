import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { skillLabels, slugsOf } from "./skill-labels";
import type { Task } from "./task-record";
import { isTrusted } from "./trust";
import { isWithdrawn } from "./withdrawn-tasks";

type Row = { task: string; skillIds: number[]; content: Omit<Task, "task" | "skills"> };

/** The newest trusted copy of each task or, with `untrusted`, the newest of the others. Withdrawn tasks are left out. */
export async function listTasks(
  db: Db,
  { skillId, untrusted }: { skillId?: number; untrusted?: boolean },
): Promise<Task[]> {
  const found = await rows<Row>(
    db,
    sql`select * from (
          select distinct on (skill_ids, task) id, task, to_jsonb(skill_ids) as "skillIds", content from evaluation_tasks
          where ${isTrusted("evaluation_tasks")} <> ${untrusted === true}::boolean and not ${isWithdrawn("evaluation_tasks")}
            ${skillId === undefined ? sql`` : sql`and skill_ids @> array[${skillId}::int]`}
          order by skill_ids, task, id desc) newest
        order by id`,
  );
  const labels = await skillLabels(
    db,
    found.flatMap((row) => row.skillIds),
  );
  return found.map(({ task, skillIds, content }) => ({ task, skills: slugsOf(labels, skillIds), ...content }));
}
