import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { evaluations, proposals } from "@/db/schema/evaluations";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { readVersionFiles } from "@/lib/catalog/files";
import { storeEdit } from "@/lib/catalog/importing/store-edit";
import { reasonSchema } from "@/lib/catalog/review/reason";
import { requireVersion } from "@/lib/catalog/versions";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId } from "@/lib/common/parse";
import { patchedFiles } from "../improve/edit";
import type { ImprovementReport } from "../improve/report";
import { proposerOf } from "../settings";
import { proposalOf } from "./proposals";
import { evaluationById, openEvaluation } from "./records";
import { improvementReportOf } from "./report";

export const decisionSchema = z.object({
  decision: z.enum(["accepted", "rejected"], "must be accepted or rejected"),
  reason: reasonSchema.nullish(),
});
type Decision = z.output<typeof decisionSchema>;

/** The version that the edit is of. Throws unless this actor may make this decision now. */
async function checkOpen(db: Db, actor: Actor, id: number, { decision }: Decision): Promise<number> {
  const [{ status, withdrawnAt }, filed] = [await evaluationById(db, id), await proposalOf(db, id)];
  const refuse = (why: string): AppError => new AppError("conflict", why);
  if (!filed || status !== "done") throw refuse(`Evaluation ${id} has proven no edit, so there is nothing to decide.`);
  if (withdrawnAt) throw refuse(`Evaluation ${id} is withdrawn. A curator can restore it.`);
  const { state, decidedBy } = filed.proposal;
  if (state === "outdated")
    throw refuse("The skill has changed since this edit was tested. Improve its newest version.");
  const isReconsidered = state === "rejected" && decision === "accepted";
  if (state === "waiting" || (isReconsidered && can(actor, "curate"))) return filed.baseId;
  throw refuse(`${decidedBy} has ${state} it already.${isReconsidered ? " Only a curator can accept it now." : ""}`);
}

/** An accepted edit becomes the skill's newest version, which waits for a curator's approval whoever accepted it. */
export async function decideProposal(
  db: Db,
  actor: Actor,
  given: RowId,
  input: Input<typeof decisionSchema>,
): Promise<ImprovementReport> {
  const evaluation = await openEvaluation(db, actor, given);
  const [{ id }, choice] = [evaluation, parse(decisionSchema, input)];
  const { decision, reason = null } = choice;
  const base = await requireVersion(db, await checkOpen(db, actor, id, choice));
  const record = async (tx: Db, versionId: number | null): Promise<void> => {
    // Holds off another decision, a withdrawal and resuming.
    await tx.select({ id: evaluations.id }).from(evaluations).where(eq(evaluations.id, id)).for("no key update");
    await checkOpen(tx, actor, id, choice);
    await tx
      .update(proposals)
      .set({ decision, reason, decidedBy: actor.label, versionId })
      .where(eq(proposals.evaluationId, id));
    const action = `proposal.${decision === "accepted" ? "accept" : "reject"}`;
    await audit(tx, actor, { action, subject: base.slug, after: { evaluation: id }, reason: reason ?? undefined });
  };
  if (decision === "rejected") await db.transaction((tx) => record(tx, null));
  else {
    const { patch } = await improvementReportOf(db, evaluation);
    if (!patch) throw new AppError("conflict", `Evaluation ${id} has been resumed.`);
    const files = patchedFiles(await readVersionFiles(db, base.id), patch);
    await storeEdit(db, actor, { base, files, model: proposerOf(evaluation.settings) }, record);
  }
  return improvementReportOf(db, evaluation);
}
