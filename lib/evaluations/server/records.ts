import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { evaluationSteps, evaluationSubjects, evaluationSuites, evaluations } from "@/db/schema/evaluations";
import { skills } from "@/db/schema/skills";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import type { RowId } from "@/lib/common/parse";
import { rowIdSchema } from "@/lib/common/parse";
import { groupsOf } from "@/lib/core/delta/trial";
import { OWNER } from "@/lib/skills/skill";
import type { StepStore } from "../context";
import type { Estimate } from "../estimate";
import { Halt } from "../halt";
import type { Outline, Reason } from "../improve/plan";
import type { Spent } from "../meter";
import type { Settings } from "../settings";
import type { Step } from "../step-schemas";
import type { PromptPlan, TriggerOutline } from "../triggers/plan";
import type { Chosen } from "./choose-subjects";
import type { Shelved } from "./library";

export interface TriggerBrief extends PromptPlan {
  deployment: string;
  library: Shelved[];
  outline: TriggerOutline;
}

/** What a trigger test or an improvement starts from, besides its skills. */
export interface Brief {
  /** It holds a deployment's real queries, which authors may not read. */
  curatorsOnly: boolean;
  triggers?: TriggerBrief;
  improvement?: { outline: Outline; reasons: Reason[]; cautions: string[] };
}

export interface Planned {
  subjects: Chosen[];
  estimate: Estimate;
  brief?: Brief;
}

export const OPEN_TO_AUTHORS = sql`${evaluations.brief}->>'curatorsOnly' is distinct from 'true'`;

export type Evaluation = Omit<typeof evaluations.$inferSelect, "settings" | "estimate" | "spent" | "brief"> & {
  brief: Brief | null;
  settings: Settings;
  estimate: Estimate;
  spent: Spent;
};

export async function evaluationById(db: Db, id: number): Promise<Evaluation> {
  const [found] = await db.select().from(evaluations).where(eq(evaluations.id, id));
  if (!found) throw new AppError("not_found", `There is no evaluation ${id}.`);
  return found as Evaluation;
}

/** Rubrics, tickets and solvers' work are for curators and the authors of its skills. */
export async function openEvaluation(db: Db, actor: Actor, id: RowId): Promise<Evaluation> {
  permit(actor, "author");
  const number = rowIdSchema.safeParse(id);
  if (!number.success) throw new AppError("not_found", "There is no evaluation with this number.");
  const evaluation = await evaluationById(db, number.data);
  if (evaluation.brief?.curatorsOnly && !can(actor, "curate"))
    throw new AppError("not_found", `Evaluation ${evaluation.id} holds real queries, which only curators may read.`);
  const owners = await db
    .selectDistinct({ owner: OWNER })
    .from(evaluationSubjects)
    .innerJoin(skills, eq(skills.id, evaluationSubjects.skillId))
    .where(eq(evaluationSubjects.evaluationId, evaluation.id));
  if (owners.every(({ owner }) => can(actor, "author", owner))) return evaluation;
  throw new AppError("not_found", `There is no evaluation ${evaluation.id} of your skills.`);
}

export interface StoredSubject {
  id: string;
  digest: string;
  /** How many its suite has; null where they are generated. */
  tasks: number | null;
  /** Its suite awaits a curator, and so do its trials. */
  held: boolean;
}

/** All of an evaluation's skills, or only `slug`. */
export function storedSubjects(db: Db, id: number, slug?: string): Promise<StoredSubject[]> {
  return db
    .select({
      id: evaluationSubjects.slug,
      digest: evaluationSubjects.digest,
      tasks: sql<number | null>`jsonb_array_length(${evaluationSubjects.tasks})`,
      held: sql<boolean>`${evaluationSuites.id} is not null and ${evaluationSuites.acceptedBy} is null`,
    })
    .from(evaluationSubjects)
    .leftJoin(evaluationSuites, eq(evaluationSuites.id, evaluationSubjects.suiteId))
    .where(
      and(eq(evaluationSubjects.evaluationId, id), slug === undefined ? undefined : eq(evaluationSubjects.slug, slug)),
    )
    .orderBy(evaluationSubjects.slug);
}

/** Without the solvers' work, which is large. */
export function stepsOf(db: Db, id: number, skill: string): Promise<Step[]> {
  return rows(
    db,
    sql`select skill, stage, name, inputs, output - 'work' as output from evaluation_steps
        where evaluation_id = ${id} and skill = ${skill} and stage <> 'turn'`,
  );
}

/** Of a trigger test or an improvement, which files all its steps under one skill. */
export async function firstSteps(db: Db, id: number): Promise<Step[]> {
  const [first] = await storedSubjects(db, id);
  return first ? stepsOf(db, id, first.id) : [];
}

export const leased = (id: number, lease: string | null): SQL =>
  sql`${evaluations.id} = ${id} and ${evaluations.lease} is not distinct from ${lease}`;

/** Writes only while `lease` is the evaluation's, so a worker that has lost it cannot undo its successor's work. */
export function databaseStore(db: Db, evaluationId: number, lease: string | null = null): StepStore {
  const steps = evaluationSteps;
  const mine = leased(evaluationId, lease);
  const write = (change: (tx: Db) => Promise<unknown>): Promise<void> =>
    db.transaction(async (tx) => {
      const held = await tx.select({ id: evaluations.id }).from(evaluations).where(mine).for("share");
      if (held.length === 0) throw new Halt("cancelled", "Another worker has taken it over.");
      await change(tx);
    });
  return {
    async get({ skill, stage, name }) {
      const place = [eq(steps.skill, skill), eq(steps.stage, stage), eq(steps.nameDigest, digestOf(name))];
      const [step] = await db
        .select()
        .from(steps)
        .where(and(eq(steps.evaluationId, evaluationId), ...place));
      return step as Step | undefined;
    },
    put: (step) =>
      write((tx) =>
        tx
          .insert(steps)
          .values({ ...step, evaluationId, nameDigest: digestOf(step.name) })
          .onConflictDoUpdate({
            target: [steps.evaluationId, steps.skill, steps.stage, steps.nameDigest],
            set: { inputs: sql`excluded.inputs`, output: sql`excluded.output` },
          }),
      ),
    drop: (places) =>
      write(async (tx) => {
        for (const group of groupsOf(places, ({ skill, stage }) => [skill, stage])) {
          const [{ skill, stage }, names] = [group[0], group.map(({ name }) => digestOf(name))];
          const which = [eq(steps.skill, skill), eq(steps.stage, stage), inArray(steps.nameDigest, names)];
          await tx.delete(steps).where(and(eq(steps.evaluationId, evaluationId), ...which));
        }
      }),
    async saveSpent(spent) {
      await db.update(evaluations).set({ spent }).where(mine);
    },
  };
}
