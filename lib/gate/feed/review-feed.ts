import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { reviewVersions } from "@/lib/catalog/review/review-versions";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, rowIdSchema, textSchema } from "@/lib/common/parse";
import { requireSkill } from "@/lib/skills/find-skill";
import { deploymentFor } from "../deployments/find-deployment";
import { feedPath } from "./addresses";
import { type FeedContents, feedContents } from "./feed-contents";

export async function reviewFeed(db: Db, actor: Actor, name: string): Promise<FeedContents & { path: string }> {
  permit(actor, "curate");
  const deployment = await deploymentFor(db, actor, name);
  return { path: await feedPath(db, deployment), ...(await feedContents(db, deployment)) };
}

export const approvalSchema = z.object({
  versionIds: z
    .array(rowIdSchema)
    .min(1, "is empty: choose at least one")
    .optional()
    .describe("Exactly the versions that you reviewed. Give these or `skills`."),
  skills: z
    .union([z.literal("all"), z.array(textSchema(200)).min(1, "is empty: choose at least one").max(1000)], {
      error: 'must be "all" or a list of at least one skill',
    })
    .optional(),
  upTo: rowIdSchema.optional().describe("With `skills`: approve no version with a higher versionId."),
});

/** Approves versions that wait for this feed. An approval holds in every deployment. */
export async function approveForFeed(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof approvalSchema>,
): Promise<{ approved: number }> {
  const { awaiting } = await reviewFeed(db, actor, name);
  const { versionIds: reviewed, skills = [], upTo = Number.POSITIVE_INFINITY } = parse(approvalSchema, input);
  if (Boolean(reviewed) === skills.length > 0)
    throw new AppError("invalid", "skills: give either these or versionIds", { field: "skills" });
  const seen = new Map(
    awaiting.filter(({ versionId }) => versionId <= upTo).map(({ id, versionId }) => [id, versionId]),
  );
  const waiting = new Set(seen.values());
  if (reviewed?.some((id) => !waiting.has(id)))
    throw new AppError(
      "conflict",
      "The list has changed since you read it, so nothing was approved. Look at it again.",
    );
  const versionIds = reviewed ?? (skills === "all" ? [...waiting] : []);
  for (const written of skills === "all" ? [] : skills) {
    const { slug } = await requireSkill(db, written);
    const versionId = seen.get(slug);
    if (!versionId)
      throw new AppError("conflict", `${slug} is not waiting for approval here, or has changed. Nothing was approved.`);
    versionIds.push(versionId);
  }
  if (versionIds.length === 0) return { approved: 0 };
  return { approved: (await reviewVersions(db, actor, { versionIds, decision: "approve" })).reviewed };
}
