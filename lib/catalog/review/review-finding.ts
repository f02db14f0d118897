import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { findingReviews } from "@/db/schema/catalog";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId, rowIdSchema, textSchema } from "@/lib/common/parse";
import { readReport, writeReports } from "@/lib/quality/ratings/reports";
import { lockCatalog, settleRatings } from "@/lib/quality/ratings/write-ratings";
import { touchSkills } from "@/lib/skills/write-skills";
import { requireVersion } from "../versions";
import { reasonSchema } from "./reason";

export const findingReviewSchema = z.object({
  fingerprint: textSchema(64),
  action: z.enum(["dispute", "waive", "uphold"]).describe("An author disputes; a curator waives or upholds."),
  reason: reasonSchema,
});

/** It binds to one version. A dispute moves no rating; a waiver gives the finding's points back. */
export async function reviewFinding(
  db: Db,
  actor: Actor,
  versionId: RowId,
  input: Input<typeof findingReviewSchema>,
): Promise<{ decision: "waived" | "upheld" | null }> {
  permit(actor, "author");
  const id = parse(rowIdSchema, versionId);
  const { fingerprint, action, reason } = parse(findingReviewSchema, input);
  return db.transaction(async (tx) => {
    await lockCatalog(tx);
    const version = await requireVersion(tx, id);
    permit(actor, action === "dispute" ? "author" : "curate", version.owner);
    const evaluation = await readReport(tx, id);
    const finding = evaluation?.findings.find((found) => found.fingerprint === fingerprint);
    if (!evaluation || !finding) throw new AppError("not_found", "This version has no such finding.");
    const [earlier] = await tx
      .select()
      .from(findingReviews)
      .where(and(eq(findingReviews.versionId, id), eq(findingReviews.fingerprint, fingerprint)));
    if (action === "dispute" && earlier?.decision)
      throw new AppError("conflict", `A curator has already ${earlier.decision} this finding.`);

    const decision = ({ dispute: null, waive: "waived", uphold: "upheld" } as const)[action];
    const change = decision
      ? { decision, reason, decidedBy: actor.label }
      : { dispute: reason, disputedBy: actor.label };
    await tx
      .insert(findingReviews)
      .values({ versionId: id, fingerprint, ...change })
      .onConflictDoUpdate({ target: [findingReviews.versionId, findingReviews.fingerprint], set: change });
    const { rule, file, line } = finding;
    await audit(tx, actor, {
      action: `finding.${action}`,
      subject: version.slug,
      after: { digest: version.digest, rule, file, line },
      reason,
    });
    if (decision) {
      await writeReports(tx, [{ versionId: id, evaluation }]);
      await touchSkills(tx, await settleRatings(tx, [id]));
    }
    return { decision };
  });
}
