import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { evaluationSteps, evaluations } from "@/db/schema/evaluations";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId } from "@/lib/common/parse";
import { deleteRuns, lockKeyRuns, lockRuns } from "@/lib/runs/store-runs";
import { holdAttribution } from "@/lib/skills/attribution";
import { deleteSolves } from "@/lib/trials/intake/delete-trials";
import { lockEvaluations } from "@/lib/trials/intake/file-evidence";
import { runIdOf } from "../evidence";
import { isActive } from "../report/report-schema";
import { publish, starterOf } from "./publish";
import { LEASE_SECONDS } from "./queue";
import { type Evaluation, openEvaluation, storedSubjects } from "./records";

export const withdrawalSchema = z.object({ withdrawn: z.boolean().describe("False restores it.") });

async function unpublish(tx: Db, { id, keyId }: Evaluation): Promise<void> {
  const found = await tx
    .select({ id: sql<string>`${evaluationSteps.output}->>'id'` })
    .from(evaluationSteps)
    .where(and(eq(evaluationSteps.evaluationId, id), eq(evaluationSteps.stage, "solve")));
  const solves = found.map((solve) => solve.id);
  await deleteSolves(tx, keyId, solves);
  await lockKeyRuns(tx, keyId, "exclusive");
  await deleteRuns(tx, keyId, [...(await lockRuns(tx, keyId, solves.map(runIdOf))).values()]);
}

/** Removes the trials and runs that an evaluation filed. Its steps stay, so restoring files them again. */
export async function withdrawEvaluation(
  db: Db,
  actor: Actor,
  given: RowId,
  input: Input<typeof withdrawalSchema>,
  afterwards?: (tx: Db) => Promise<void>,
): Promise<void> {
  permit(actor, "curate");
  const { withdrawn } = parse(withdrawalSchema, input);
  const evaluation = await openEvaluation(db, actor, given);
  const { id } = evaluation;
  if (!withdrawn && !(await starterOf(db, evaluation)))
    throw new AppError(
      "conflict",
      `The key that started evaluation ${id} is revoked, so nothing can be filed under it.`,
    );
  await db.transaction(async (tx) => {
    await holdAttribution(tx);
    await lockEvaluations(tx);
    // A worker that has just been cancelled holds its lease while it files the last of its work.
    const isHeld = sql<boolean>`${evaluations.lease} is not null and ${evaluations.heartbeatAt} > now() - make_interval(secs => ${LEASE_SECONDS})`;
    const [now] = await tx
      .update(evaluations)
      .set({ withdrawnAt: withdrawn ? sql`now()` : null })
      .where(eq(evaluations.id, id))
      .returning({ status: evaluations.status, isHeld });
    if (!now || isActive(now.status) || now.isHeld)
      throw new AppError("conflict", `Evaluation ${id} is running. Cancel it, and try again once it has stopped.`);
    await audit(tx, actor, { action: `evaluation.${withdrawn ? "withdraw" : "restore"}`, subject: `evaluation ${id}` });
    if (!withdrawn) return;
    await unpublish(tx, evaluation);
    await afterwards?.(tx);
  });
  if (!withdrawn) for (const subject of await storedSubjects(db, id)) await publish(db, id, subject.id);
}
