import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { type Db, rows } from "@/db/connection";
import { taskStandings } from "@/db/schema/trials";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { withAttribution } from "@/lib/skills/attribution";
import { requireSkill } from "@/lib/skills/find-skill";
import { refreshDeltas } from "../figures/refresh-deltas";
import { editionOf, type Task, taskSchema } from "../task-record";
import { lockEvaluations } from "./file-evidence";

export const taskWithdrawalSchema = z.object({
  task: taskSchema.shape.task,
  withdrawn: z.boolean().describe("False restores it."),
});

type Standing = { edition?: string | null; withdrawn?: boolean };
type Draft = Omit<Task, "skills">;

async function setStanding(tx: Db, skillId: number, task: string, set: Standing): Promise<void> {
  await tx
    .insert(taskStandings)
    .values({ skillId, task, taskDigest: digestOf(task), ...set })
    .onConflictDoUpdate({ target: [taskStandings.skillId, taskStandings.taskDigest], set });
}

/** Also those of the skills that it was tested together with. */
async function refreshAround(tx: Db, skillId: number): Promise<void> {
  const found = await rows<{ id: number }>(
    tx,
    sql`select distinct unnest(skill_ids) as id from trials where skill_ids @> array[${skillId}::int]`,
  );
  await refreshDeltas(tx, [skillId, ...found.map(({ id }) => id)]);
}

/** Takes a task's trials out of every delta, and the task out of later evaluations; or puts both back. */
export function withdrawTask(
  db: Db,
  actor: Actor,
  written: string,
  input: Input<typeof taskWithdrawalSchema>,
): Promise<z.output<typeof taskWithdrawalSchema>> {
  permit(actor, "curate");
  const { task, withdrawn } = parse(taskWithdrawalSchema, input);
  return withAttribution(
    db,
    () => requireSkill(db, written),
    async (tx, skill) => {
      await lockEvaluations(tx);
      const named = sql`where task = ${task} and skill_ids @> array[${skill.id}::int]`;
      const known = await rows(
        tx,
        sql`select 1 from trials ${named} union select 1 from evaluation_tasks ${named}
            union select 1 from task_standings where task = ${task} and skill_id = ${skill.id}`,
      );
      if (known.length === 0) throw new AppError("not_found", `${skill.slug} has no task ${quote(task)}.`);
      await setStanding(tx, skill.id, task, { withdrawn });
      await audit(tx, actor, {
        action: withdrawn ? "task.withdraw" : "task.restore",
        subject: skill.slug,
        after: { task },
      });
      await refreshAround(tx, skill.id);
      return { task, withdrawn };
    },
  );
}

/**
 * Follows a suite that has just been accepted. `before` are the tasks as they stood, and `dropped` the names that an
 * edit removed. The caller holds `lockEvaluations`.
 */
export async function followSuite(
  tx: Db,
  skillId: number,
  { before, after, dropped, added }: { before: Draft[]; after: Draft[]; dropped: string[]; added: string[] },
): Promise<void> {
  await tx.update(taskStandings).set({ edition: null }).where(eq(taskStandings.skillId, skillId));
  for (const task of after) {
    const [edition, earlier] = [editionOf(task), before.find((each) => each.task === task.task)];
    await setStanding(tx, skillId, task.task, { edition, ...(added.includes(task.task) && { withdrawn: false }) });
    // Trials that name no edition were of the task as it stood.
    if (earlier && editionOf(earlier) !== edition) {
      await tx.execute(sql`update trials set edition = ${editionOf(earlier)}
                           where edition is null and task = ${task.task} and skill_ids = array[${skillId}::int]`);
    }
  }
  for (const task of dropped) await setStanding(tx, skillId, task, { withdrawn: true });
  await refreshAround(tx, skillId);
}
