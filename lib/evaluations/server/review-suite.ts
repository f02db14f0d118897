import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { type Db, only } from "@/db/connection";
import { evaluationSubjects, evaluationSuites } from "@/db/schema/evaluations";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import { requireSkill } from "@/lib/skills/find-skill";
import { keptTasks } from "../report/skill-report";
import { publish } from "./publish";
import { openEvaluation } from "./records";
import { reportOf } from "./report";
import { acceptedSuite, adoptSuite, keptSuite, lockSuites, type Suite, saveSuite, unedited } from "./suites";

export const acceptanceSchema = z.object({ id: rowIdSchema.describe("The edition that was read.") });

/** Accepts one edition of a suite, and lets the trials that waited for it count. */
export async function acceptSuite(
  db: Db,
  actor: Actor,
  written: string,
  input: Input<typeof acceptanceSchema>,
): Promise<{ id: number }> {
  permit(actor, "curate");
  const { id } = parse(acceptanceSchema, input);
  const skill = await requireSkill(db, written);
  await db.transaction(async (tx) => {
    await lockSuites(tx);
    const before = await acceptedSuite(tx, skill.id);
    const which = and(eq(evaluationSuites.id, id), eq(evaluationSuites.skillId, skill.id));
    const [accepted] = await tx.update(evaluationSuites).set({ acceptedBy: actor.label }).where(which).returning();
    if (!accepted) throw new AppError("not_found", `${skill.slug} has no suite ${id}.`);
    if (id > (before?.id ?? 0)) await adoptSuite(tx, skill.id, accepted as Suite);
    await audit(tx, actor, { action: "suite.accept", subject: skill.slug, after: { id } });
  });
  const { evaluationId, slug, suiteId } = evaluationSubjects;
  for (const waiting of await db.select({ evaluationId, slug }).from(evaluationSubjects).where(eq(suiteId, id)))
    await publish(db, waiting.evaluationId, waiting.slug);
  return { id };
}

/** Turns an author's edition down: the last accepted one, if there is one, is the suite again. */
export async function rejectSuite(
  db: Db,
  actor: Actor,
  written: string,
  input: Input<typeof acceptanceSchema>,
): Promise<Suite> {
  permit(actor, "curate");
  const { id } = parse(acceptanceSchema, input);
  const skill = await requireSkill(db, written);
  return db.transaction(async (tx) => {
    await lockSuites(tx);
    const kept = await keptSuite(tx, skill.id);
    if (kept?.id !== id || kept.acceptedBy)
      throw new AppError("conflict", `Edition ${id} of the suite is not the one that awaits a curator.`);
    const { tasks = [], savedBy = actor.label } = (await acceptedSuite(tx, skill.id)) ?? {};
    const edition = { tasks, savedBy, acceptedBy: actor.label };
    const saved = only(
      await tx
        .insert(evaluationSuites)
        .values({ skillId: skill.id, ...edition })
        .returning(),
    );
    await audit(tx, actor, { action: "suite.reject", subject: skill.slug, before: { id }, after: { id: saved.id } });
    return { id: saved.id, ...edition };
  });
}

/** Keeps the tasks that an evaluation validated. Nobody has edited them, unless they were held already. */
export async function keepTasksOf(db: Db, actor: Actor, id: RowId, slug: string): Promise<Suite> {
  const [skill] = (await reportOf(db, await openEvaluation(db, actor, id), slug)).skills;
  const tasks = skill ? keptTasks(skill) : [];
  if (tasks.length === 0) throw new AppError("invalid", "No task has passed validation.");
  const isOpen = skill?.progress.some(({ stage, done, total }) => stage === "Validation" && done < total);
  if (isOpen)
    throw new AppError("conflict", "Some tasks have not been validated yet. Let the evaluation get that far.");
  return saveSuite(db, actor, slug, { tasks }, skill?.held ? undefined : unedited(id));
}
