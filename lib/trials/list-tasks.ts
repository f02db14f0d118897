import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf, chunks } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { skillLabels, slugsOf } from "./skill-labels";
import type { Task } from "./task-record";
import { isTrusted } from "./trust";
import { isWithdrawn } from "./withdrawn-tasks";

type Row = { task: string; skillIds: number[]; content: Omit<Task, "task" | "skills"> };

type Scope = { skillId?: number; untrusted?: boolean };

/** Few, since a task holds its input files. */
const PAGE = 50;

/** The newest trusted copy of each task or, with `untrusted`, the newest of the others. Withdrawn tasks are left out. */
export async function* taskPages(db: Db, { skillId, untrusted }: Scope): AsyncGenerator<Task[]> {
  const newest = await rows<{ id: number }>(
    db,
    sql`select max(id) as id from evaluation_tasks
        where ${isTrusted("evaluation_tasks")} <> ${untrusted === true}::boolean and not ${isWithdrawn("evaluation_tasks")}
          ${skillId === undefined ? sql`` : sql`and skill_ids @> array[${skillId}::int]`}
        group by skill_ids, task order by 1`,
  );
  for (const some of chunks(newest, PAGE)) {
    const ids = some.map(({ id }) => id);
    const found = await rows<Row>(
      db,
      sql`select task, to_jsonb(skill_ids) as "skillIds", content from evaluation_tasks
          where id = any(${arrayOf("int", ids)}) order by id`,
    );
    const labels = await skillLabels(
      db,
      found.flatMap((row) => row.skillIds),
    );
    yield found.map(({ task, skillIds, content }) => ({ task, skills: slugsOf(labels, skillIds), ...content }));
    await giveWay();
  }
}

export async function listTasks(db: Db, scope: Scope): Promise<Task[]> {
  const tasks: Task[] = [];
  for await (const page of taskPages(db, scope)) tasks.push(...page);
  return tasks;
}
