import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { arrayOf } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, rowIdSchema } from "@/lib/common/parse";
import { lockCatalog } from "@/lib/quality/ratings/write-ratings";
import { touchSkills } from "@/lib/skills/write-skills";
import { selectVersions, shortDigest } from "../versions";
import { markWaitingFrom } from "../waiting";
import { reasonSchema } from "./reason";

export const reviewSchema = z
  .object({
    versionIds: z.array(rowIdSchema).min(1, "choose at least one version"),
    decision: z.enum(["approve", "block", "clear"]).describe("`clear` takes back an approval or a block."),
    reason: reasonSchema.optional(),
  })
  .refine(({ decision, reason }) => decision !== "block" || reason, {
    path: ["reason"],
    error: "is required for a block",
  });

const CHANGES = {
  approve: sql`approved_at = coalesce(approved_at, now()), blocked = false`,
  block: sql`approved_at = null, blocked = true`,
  clear: sql`approved_at = null, blocked = false`,
};

/** Past this many, one audit entry lists them all. */
const AUDITED_SINGLY = 50;

/** A curator's verdict on versions, for every deployment. An approval never lifts the hard gate. */
export async function reviewVersions(
  db: Db,
  actor: Actor,
  input: Input<typeof reviewSchema>,
): Promise<{ reviewed: number }> {
  permit(actor, "curate");
  const { versionIds, decision, reason } = parse(reviewSchema, input);
  const ids = arrayOf("int", versionIds);
  return db.transaction(async (tx) => {
    await lockCatalog(tx);
    const versions = await selectVersions(tx, isAny(skillVersions.id, versionIds));
    const found = new Set(versions.map(({ id }) => id));
    const missing = versionIds.find((id) => !found.has(id));
    if (missing) throw new AppError("not_found", `There is no version ${missing}.`);
    await tx.execute(sql`update skill_versions set ${CHANGES[decision]} where id = any(${ids})`);
    if (decision === "clear") {
      const wereApproved = versions.filter(({ approved }) => approved).map(({ id }) => id);
      await markWaitingFrom(tx, wereApproved);
    }
    const action = `version.${decision}`;
    if (versions.length > AUDITED_SINGLY) {
      await audit(tx, actor, {
        action,
        subject: "catalog",
        after: versions.map(({ slug, digest }) => `${slug}@${shortDigest(digest)}`),
        reason,
      });
    } else {
      for (const { slug, digest, approved, blocked } of versions)
        await audit(tx, actor, { action, subject: slug, before: { approved, blocked }, after: { digest }, reason });
    }
    await touchSkills(
      tx,
      versions.map(({ skillId }) => skillId),
    );
    return { reviewed: versions.length };
  });
}
