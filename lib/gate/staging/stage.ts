import { sql } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { deployments } from "@/db/schema/gate";
import { rollouts } from "@/db/schema/rollouts";
import { SYSTEM } from "@/lib/accounts/actor";
import { DAY_MS } from "@/lib/common/days";
import { formatPercent } from "@/lib/common/format";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { type Plan, planStaging } from "./plan";
import { readStaging, type Staged } from "./read-staging";
import { recordStep } from "./record-step";
import { changeStaging, closeRollout, writeProven } from "./write-staging";

async function carryOut(tx: Db, { id: deploymentId, policy }: Staged, plan: Plan): Promise<void> {
  await writeProven(tx, deploymentId, plan.prove, plan.unprove);
  for (const { id, reason } of plan.end) await closeRollout(tx, SYSTEM, id, "ended", reason);
  // From the whole second, since many reporters give no finer time.
  const now = Math.floor(Date.now() / 1000) * 1000;
  const terms = {
    deploymentId,
    share: policy.rolloutShare ?? 0,
    startedAt: new Date(now),
    dueAt: new Date(now + policy.rolloutDays * DAY_MS),
  };
  for (const versions of plan.start) {
    const { id } = only(
      await tx
        .insert(rollouts)
        .values({ ...terms, ...versions })
        .returning({ id: rollouts.id }),
    );
    await recordStep(
      tx,
      SYSTEM,
      id,
      "started",
      `It goes to ${formatPercent(terms.share)} of machine-days and MCP runs.`,
    );
  }
}

/** Starts and ends a deployment's rollouts as its policy and the catalog now require. Pass the database, not a transaction. */
export async function stage(db: Db, deploymentId: number): Promise<Staged | null> {
  for (;;) {
    // In this order, so that the catalog is no older than the one from which the staging was made.
    const staged = await readStaging(db, deploymentId);
    const plan = staged && (await planStaging(db, staged, await currentSnapshot(db)));
    if (!staged || !plan) return staged;
    await changeStaging(db, staged, (tx) => carryOut(tx, staged, plan));
  }
}

/** The deployments that have rollouts on, or have had. */
export async function stagedDeployments(db: Db): Promise<number[]> {
  const found = await db
    .select({ id: deployments.id })
    .from(deployments)
    .where(sql`staging_revision > 0 or policy->>'rolloutShare' is not null`)
    .orderBy(deployments.id);
  return found.map(({ id }) => id);
}
