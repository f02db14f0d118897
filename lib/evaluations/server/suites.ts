import { and, desc, eq, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Db, only, rows } from "@/db/connection";
import { evaluationSuites } from "@/db/schema/evaluations";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { holdAttribution } from "@/lib/skills/attribution";
import { requireSkill } from "@/lib/skills/find-skill";
import { lockEvaluations } from "@/lib/trials/intake/file-evidence";
import { followSuite } from "@/lib/trials/intake/task-standings";
import { listTasks } from "@/lib/trials/list-tasks";
import { editionOf, type Task, taskSchema } from "@/lib/trials/task-record";
import { MOST_TASKS } from "../settings";

const suiteTasks = z.array(taskSchema.omit({ skills: true })).max(MOST_TASKS);
export const suiteInputSchema = z.object({
  tasks: suiteTasks.describe("None gives the kept suite up."),
  basedOn: z
    .int()
    .nullable()
    .optional()
    .describe("The `id` that was edited, or null for none. If another has been saved since, the answer is 409."),
});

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

async function newestSuite(db: Db, skillId: number, ...which: (SQL | undefined)[]): Promise<Suite | null> {
  const found = db
    .select(COLUMNS)
    .from(evaluationSuites)
    .where(and(eq(evaluationSuites.skillId, skillId), ...which));
  const [suite] = (await found.orderBy(desc(evaluationSuites.id)).limit(1)) as Suite[];
  return suite?.tasks.length ? suite : null;
}

export const keptSuite = (db: Db, skillId: number): Promise<Suite | null> => newestSuite(db, skillId);

/** The newest accepted edition, or the newest before the edition `before`. */
export function acceptedSuite(db: Db, skillId: number, before?: number): Promise<Suite | null> {
  const isEarlier = before === undefined ? undefined : lt(evaluationSuites.id, before);
  return newestSuite(db, skillId, isNotNull(evaluationSuites.acceptedBy), isEarlier);
}

/** The names of the tasks that differ between two editions. */
export function suiteChanges(
  before: Suite["tasks"],
  after: Suite["tasks"],
): Record<"added" | "changed" | "removed", string[]> {
  const [was, is] = [before, after].map((tasks) => new Map(tasks.map((task) => [task.task, editionOf(task)])));
  const names = [...new Set([...before, ...after].map(({ task }) => task))];
  return {
    added: names.filter((name) => !was?.has(name)),
    changed: names.filter((name) => was?.has(name) && is?.has(name) && was.get(name) !== is.get(name)),
    removed: names.filter((name) => !is?.has(name)),
  };
}

/** Starts a transaction that changes a suite, and with it perhaps a delta. */
export async function lockSuites(tx: Db): Promise<void> {
  await holdAttribution(tx);
  await lockEvaluations(tx);
}

/**
 * Has the trials follow an edition that has just been accepted. A task that an edit removes is withdrawn. A suite that
 * shares no task with the last is no edit, and withdraws nothing.
 */
export async function adoptSuite(tx: Db, skillId: number, { id, tasks: after }: Suite, isEdit = true): Promise<void> {
  const previous = (await acceptedSuite(tx, skillId, id))?.tasks ?? [];
  const { added, removed } = suiteChanges(previous, after);
  const dropped = isEdit && removed.length < previous.length ? removed : [];
  await followSuite(tx, skillId, {
    before: [...previous, ...(await listTasks(tx, { skillId }))],
    after,
    dropped,
    added,
  });
}

/** How a suite that nobody has edited, and so needed no curator, is marked. */
export const unedited = (evaluation: RowId): string => `evaluation ${evaluation}, unedited`;
const isUnedited = ({ acceptedBy }: Suite): boolean => /^evaluation \d+, unedited$/.test(acceptedBy ?? "");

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
 * Keeps a suite for every later version of a skill. An author's needs a curator's acceptance, unless it is an
 * evaluation's own (`origin` says which) and replaces nothing that a curator saved or accepted.
 */
export async function saveSuite(
  db: Db,
  actor: Actor,
  written: string,
  input: Input<typeof suiteInputSchema>,
  origin?: string,
): Promise<Suite> {
  const skill = await requireSkill(db, written);
  permit(actor, "author", skill.owner);
  const { tasks, basedOn } = parse(suiteInputSchema, input);
  const twin = tasks.find(({ task }, index) => tasks.findIndex((other) => other.task === task) < index);
  if (twin) throw new AppError("invalid", `Two tasks are named ${quote(twin.task)}.`, { field: "tasks" });
  return db.transaction(async (tx) => {
    await lockSuites(tx);
    const [kept, accepted] = [await keptSuite(tx, skill.id), await acceptedSuite(tx, skill.id)];
    if (kept && suiteDigest(kept.tasks) === suiteDigest(tasks)) return kept;
    if (basedOn !== undefined && basedOn !== (kept?.id ?? null)) {
      const what = kept ? `${kept.savedBy} has saved this suite` : "This suite has been given up";
      throw new AppError("conflict", `${what} since you opened it. Nothing was saved.`, { current: kept?.id ?? null });
    }
    const [curates, isCurated] = [can(actor, "curate"), accepted !== null && !isUnedited(accepted)];
    if (!curates && isCurated && tasks.length === 0)
      throw new AppError("forbidden", "A curator has accepted this suite, so only a curator may give it up.");
    const acceptedBy = curates ? actor.label : isCurated ? undefined : origin;
    const edition = { skillId: skill.id, tasks, savedBy: actor.label, acceptedBy };
    const suite = only(await tx.insert(evaluationSuites).values(edition).returning(COLUMNS)) as Suite;
    await audit(tx, actor, { action: "suite.save", subject: skill.slug, after: { id: suite.id, tasks: tasks.length } });
    if (curates) await adoptSuite(tx, skill.id, suite, origin === undefined);
    return suite;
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
