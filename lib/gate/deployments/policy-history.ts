import { and, desc, eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { policyRevisions } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import { DEFAULT_POLICY, describeChanges, type Policy } from "@/lib/core/gate/policy";
import { type Deployment, deploymentFor } from "./find-deployment";

export interface Revision {
  revision: number;
  at: string;
  actor: string;
  reason: string | null;
  minQuality: number;
  changes: string[];
}

export const REVISIONS_PER_PAGE = 50;

/** Newest first. */
export async function policyHistory(
  db: Db,
  actor: Actor,
  name: string,
  offset = 0,
): Promise<{ total: number; revisions: Revision[] }> {
  permit(actor, "curate");
  const deployment = await deploymentFor(db, actor, name);
  const found = await db
    .select()
    .from(policyRevisions)
    .where(eq(policyRevisions.deploymentId, deployment.id))
    .orderBy(desc(policyRevisions.revision))
    .offset(offset)
    .limit(REVISIONS_PER_PAGE + 1);
  const revisions = found.slice(0, REVISIONS_PER_PAGE).map(({ revision, at, actor, reason, policy }, position) => ({
    revision,
    at: at.toISOString(),
    actor,
    reason,
    minQuality: policy.minQuality,
    changes: [
      ...(revision === 1 ? ["created"] : []),
      ...describeChanges(found[position + 1]?.policy ?? DEFAULT_POLICY, policy),
    ],
  }));
  return { total: deployment.revision, revisions };
}

export async function policyAt(db: Db, { id, name }: Deployment, revision: number): Promise<Policy> {
  const [earlier] = await db
    .select()
    .from(policyRevisions)
    .where(and(eq(policyRevisions.deploymentId, id), eq(policyRevisions.revision, revision)));
  if (!earlier) throw new AppError("not_found", `The deployment ${quote(name)} has no revision ${revision}.`);
  return { ...DEFAULT_POLICY, ...earlier.policy };
}
