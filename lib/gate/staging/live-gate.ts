import type { Db } from "@/db/connection";
import type { deployments } from "@/db/schema/gate";
import { type Gate, gateOf } from "@/lib/core/gate/gate";
import { type Staging, UNSTAGED } from "@/lib/core/gate/staging";
import { memoKey, type Snapshot } from "../snapshot/snapshot";
import { stage } from "./stage";

type Deployment = Pick<typeof deployments.$inferSelect, "id" | "policy" | "revision" | "stagingRevision">;

export function hasStaging({ policy, stagingRevision }: Deployment): boolean {
  return policy.rolloutShare !== null || stagingRevision > 0;
}

/**
 * A deployment's staging, covering the snapshot. The first call after a change starts any rollout that is due, so a new
 * version is never served to everyone meanwhile. Later calls make no query.
 */
export async function stagingOf(db: Db, deployment: Deployment, snapshot: Snapshot): Promise<Staging> {
  if (!hasStaging(deployment)) return UNSTAGED;
  const { id, revision, stagingRevision, policy } = deployment;
  const key = memoKey(snapshot, policy, `staging ${id} ${revision} ${stagingRevision}`);
  const known = snapshot.memos.get(key) as Promise<Staging> | undefined;
  if (known) return known;
  const loading = stage(db, id).then((staged) => staged?.staging ?? UNSTAGED);
  snapshot.memos.set(key, loading);
  loading.catch(() => snapshot.memos.delete(key));
  return loading;
}

/** The gate of a deployment as it stands: it serves proven versions, and holds back those that were rolled back. */
export async function liveGate(db: Db, deployment: Deployment, snapshot: Snapshot): Promise<Gate> {
  return gateOf(deployment.policy, await stagingOf(db, deployment, snapshot));
}
