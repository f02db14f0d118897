import { and, eq, inArray, isNotNull, notInArray } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { evaluations, proposals } from "@/db/schema/evaluations";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId } from "@/lib/common/parse";
import { listPrices } from "@/lib/trials/prices";
import { resolveSettings } from "../resolve-settings";
import { budgetSchema, type Env } from "../settings";
import { requestRun } from "./queue";
import { allowedSettings } from "./quota";
import { type Evaluation, openEvaluation } from "./records";

const ACTIVE = ["queued", "running"] as const;

/** An author may read a curator's evaluation of their skill, but not steer it. */
export const mayControl = (actor: Actor, { quotaOwner }: Evaluation): boolean =>
  can(actor, "curate") || quotaOwner !== null;

async function controlled(db: Db, actor: Actor, id: RowId): Promise<Evaluation> {
  const evaluation = await openEvaluation(db, actor, id);
  if (!mayControl(actor, evaluation)) permit(actor, "curate");
  return evaluation;
}

/** Its worker notices within a heartbeat, ends the trials under way, and keeps its lease to store what has finished. */
export async function cancelEvaluation(db: Db, actor: Actor, given: RowId): Promise<void> {
  const { id } = await controlled(db, actor, given);
  await db.transaction(async (tx) => {
    const changed = await tx
      .update(evaluations)
      .set({ status: "cancelled", message: `Cancelled by ${actor.label}. Finished steps are kept.` })
      .where(and(eq(evaluations.id, id), inArray(evaluations.status, ACTIVE)))
      .returning({ id: evaluations.id });
    if (changed.length === 0) throw new AppError("conflict", `Evaluation ${id} is not running.`);
    await audit(tx, actor, { action: "evaluation.cancel", subject: `evaluation ${id}` });
  });
}

/** Carries on, with a new budget if one is given. Steps that ended in an error are tried again. */
export async function resumeEvaluation(
  db: Db,
  actor: Actor,
  given: RowId,
  input: Input<typeof budgetSchema>,
  env: Env = process.env,
): Promise<void> {
  const { id, settings: before, withdrawnAt } = await controlled(db, actor, given);
  if (withdrawnAt) throw new AppError("conflict", `Evaluation ${id} is withdrawn. A curator can restore it.`);
  const budget = Object.entries(parse(budgetSchema, input ?? {})).filter(([, value]) => value !== undefined);
  const allowed = await allowedSettings(db, actor, { ...before, ...Object.fromEntries(budget) });
  const settings = resolveSettings(allowed, env, await listPrices(db));
  await db.transaction(async (tx) => {
    const changed = await tx
      .update(evaluations)
      .set({ status: "queued", message: null, settings, lease: null })
      .where(and(eq(evaluations.id, id), notInArray(evaluations.status, [...ACTIVE])))
      .returning({ id: evaluations.id });
    if (changed.length === 0) throw new AppError("conflict", `Evaluation ${id} is running already.`);
    if ((await tx.$count(proposals, and(eq(proposals.evaluationId, id), isNotNull(proposals.decision)))) > 0)
      throw new AppError("conflict", `The proposal of evaluation ${id} is decided, so its results stay as they were.`);
    await audit(tx, actor, {
      action: "evaluation.resume",
      subject: `evaluation ${id}`,
      after: Object.fromEntries(budget),
    });
  });
  await requestRun(id);
}
