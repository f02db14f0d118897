import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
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
import { type Suite, saveSuite } from "./suites";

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
    const which = and(eq(evaluationSuites.id, id), eq(evaluationSuites.skillId, skill.id));
    const accepted = await tx
      .update(evaluationSuites)
      .set({ acceptedBy: actor.label })
      .where(which)
      .returning({ id: evaluationSuites.id });
    if (accepted.length === 0) throw new AppError("not_found", `${skill.slug} has no suite ${id}.`);
    await audit(tx, actor, { action: "suite.accept", subject: skill.slug, after: { id } });
  });
  const { evaluationId, slug, suiteId } = evaluationSubjects;
  for (const waiting of await db.select({ evaluationId, slug }).from(evaluationSubjects).where(eq(suiteId, id)))
    await publish(db, waiting.evaluationId, waiting.slug);
  return { id };
}

/** Keeps the tasks that an evaluation validated. Nobody has edited them, unless they were held already. */
export async function keepTasksOf(db: Db, actor: Actor, id: RowId, slug: string): Promise<Suite> {
  const [skill] = (await reportOf(db, await openEvaluation(db, actor, id), slug)).skills;
  const tasks = skill ? keptTasks(skill) : [];
  if (tasks.length === 0) throw new AppError("invalid", "No task has passed validation.");
  return saveSuite(db, actor, slug, { tasks }, skill?.held ? undefined : `evaluation ${id}, unedited`);
}
