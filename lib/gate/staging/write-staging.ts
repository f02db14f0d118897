import { and, eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { deployments } from "@/db/schema/gate";
import { provenVersions, type RolloutState, rollouts } from "@/db/schema/rollouts";
import { arrayOf } from "@/db/unnest";
import { type Actor, SYSTEM } from "@/lib/accounts/actor";
import type { Staged } from "./read-staging";
import { recordStep } from "./record-step";

/**
 * Makes a change that was worked out from `staged`, unless the policy or the staging has changed since: then it does
 * nothing and returns false. Every change comes through here, so two processes never make the same one.
 */
export function changeStaging(db: Db, staged: Staged, change: (tx: Db) => Promise<void>): Promise<boolean> {
  const { id, revision, stagingRevision } = deployments;
  return db.transaction(async (tx) => {
    const [claimed] = await tx
      .update(deployments)
      .set({ stagingRevision: staged.stagingRevision + 1 })
      .where(and(eq(id, staged.id), eq(revision, staged.revision), eq(stagingRevision, staged.stagingRevision)))
      .returning({ id });
    if (claimed) await change(tx);
    return claimed !== undefined;
  });
}

export async function writeProven(tx: Db, deploymentId: number, prove: number[], unprove: number[]): Promise<void> {
  await tx
    .delete(provenVersions)
    .where(and(eq(provenVersions.deploymentId, deploymentId), isAny(provenVersions.versionId, unprove)));
  await tx.execute(sql`insert into proven_versions (deployment_id, version_id)
    select ${deploymentId}, unnest(${arrayOf("int", prove)}) on conflict do nothing`);
}

export async function closeRollout(
  tx: Db,
  actor: Actor,
  id: number,
  state: Exclude<RolloutState, "running">,
  reason: string,
): Promise<void> {
  const closedAt = sql`coalesce(${rollouts.closedAt}, ${new Date().toISOString()}::timestamptz)`;
  await tx
    .update(rollouts)
    .set({ state, closedAt, decidedBy: actor.label, reason, releasedAt: null })
    .where(eq(rollouts.id, id));
  await recordStep(tx, actor, id, state, reason);
}

/**
 * Before one skill's versions are filed below another's. The skill that takes them over keeps what it serves. If it has
 * no versions, the merge is as good as a rename, and a rollout goes on.
 */
export async function mergeStaging(tx: Db, fromSkillId: number, intoSkillId: number): Promise<void> {
  const versionsOf = (skillId: number) => sql`(select id from skill_versions where skill_id = ${skillId})`;
  const changed = await tx
    .update(deployments)
    .set({ stagingRevision: sql`${deployments.stagingRevision} + 1` })
    .where(
      sql`policy->>'rolloutShare' is not null and exists ${versionsOf(intoSkillId)} and exists ${versionsOf(fromSkillId)}`,
    )
    .returning({ id: deployments.id });
  const ids = arrayOf(
    "int",
    changed.map(({ id }) => id),
  );
  const cutShort = await tx
    .select({ id: rollouts.id })
    .from(rollouts)
    .where(sql`state = 'running' and deployment_id = any(${ids}) and version_id in ${versionsOf(fromSkillId)}`);
  for (const { id } of cutShort) await closeRollout(tx, SYSTEM, id, "ended", "The skill was merged into another.");
  await tx.execute(
    sql`delete from proven_versions where deployment_id = any(${ids}) and version_id in ${versionsOf(fromSkillId)}`,
  );
  // A skill's only version is proven without a row, which it needs now that others join it.
  await tx.execute(sql`insert into proven_versions (deployment_id, version_id)
    select unnest(${ids}), min(id) from skill_versions where skill_id = ${intoSkillId} having count(*) = 1 on conflict do nothing`);
}
