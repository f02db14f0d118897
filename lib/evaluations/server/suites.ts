import { desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { type Db, only, rows } from "@/db/connection";
import { evaluationSuites } from "@/db/schema/evaluations";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { requireSkill } from "@/lib/skills/find-skill";
import { type Task, taskSchema } from "@/lib/trials/task-record";
import { MOST_TASKS } from "../settings";

const suiteTasks = z.array(taskSchema.omit({ skills: true })).max(MOST_TASKS);
export const suiteInputSchema = z.object({ tasks: suiteTasks.describe("None gives the kept suite up.") });

export const suiteSchema = z.object({
  id: z.int(),
  tasks: suiteTasks,
  savedBy: z.string(),
  acceptedBy: z.string().nullable().describe("Null while an author's edit awaits a curator."),
});
export type Suite = z.output<typeof suiteSchema>;

const COLUMNS = {
  id: evaluationSuites.id,
  tasks: evaluationSuites.tasks,
  savedBy: evaluationSuites.savedBy,
  acceptedBy: evaluationSuites.acceptedBy,
};

export async function keptSuite(db: Db, skillId: number): Promise<Suite | null> {
  const newest = db.select(COLUMNS).from(evaluationSuites).where(eq(evaluationSuites.skillId, skillId));
  const [suite] = (await newest.orderBy(desc(evaluationSuites.id)).limit(1)) as Suite[];
  return suite?.tasks.length ? suite : null;
}

export async function getSuite(db: Db, actor: Actor, written: string): Promise<Suite> {
  const skill = await requireSkill(db, written);
  permit(actor, "author", skill.owner);
  const suite = await keptSuite(db, skill.id);
  if (!suite) throw new AppError("not_found", `${skill.slug} has no kept suite.`);
  return suite;
}

/** The same for equal tasks, whatever the order of their keys and however they spell "none". */
export function suiteDigest(tasks: Omit<Task, "skills">[]): string {
  return digestOf(JSON.stringify(suiteTasks.parse(tasks), (_, value) => value ?? undefined));
}

/**
 * Keeps a suite for every later version of a skill. An author's needs a curator's acceptance, unless `acceptedBy`
 * says why not.
 */
export async function saveSuite(
  db: Db,
  actor: Actor,
  written: string,
  input: Input<typeof suiteInputSchema>,
  acceptedBy?: string,
): Promise<Suite> {
  const skill = await requireSkill(db, written);
  permit(actor, "author", skill.owner);
  const { tasks } = parse(suiteInputSchema, input);
  const twin = tasks.find(({ task }, index) => tasks.findIndex((other) => other.task === task) < index);
  if (twin) throw new AppError("invalid", `Two tasks are named ${quote(twin.task)}.`, { field: "tasks" });
  const kept = await keptSuite(db, skill.id);
  if (kept && suiteDigest(kept.tasks) === suiteDigest(tasks)) return kept;
  return db.transaction(async (tx) => {
    const edition = { tasks, savedBy: actor.label, acceptedBy: can(actor, "curate") ? actor.label : acceptedBy };
    const suite = only(
      await tx
        .insert(evaluationSuites)
        .values({ skillId: skill.id, ...edition })
        .returning(COLUMNS),
    );
    await audit(tx, actor, { action: "suite.save", subject: skill.slug, after: { id: suite.id, tasks: tasks.length } });
    return suite as Suite;
  });
}

/** The skills whose kept suite awaits a curator. */
export function waitingSuites(db: Db, actor: Actor): Promise<{ slug: string; savedBy: string }[]> {
  permit(actor, "curate");
  return rows(
    db,
    sql`select slug, saved_by as "savedBy" from evaluation_suites suites join skills on skills.id = skill_id
        where accepted_by is null and tasks <> '[]'::jsonb
          and not exists (select from evaluation_suites later where later.skill_id = suites.skill_id and later.id > suites.id)
        order by suites.id limit 100`,
  );
}
