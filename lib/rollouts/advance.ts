import { and, eq, isNull, lte, or, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import type { Job } from "@/db/jobs";
import { rollouts } from "@/db/schema/rollouts";
import { scores } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import { SYSTEM } from "@/lib/accounts/actor";
import { giveWay } from "@/lib/common/give-way";
import { figuresOf } from "@/lib/core/comparison/comparison";
import type { Evidence } from "@/lib/core/comparison/tally";
import { findRollouts, type Rollout } from "@/lib/gate/staging/find-rollouts";
import { recordStep } from "@/lib/gate/staging/record-step";
import { stage, stagedDeployments } from "@/lib/gate/staging/stage";
import { changeStaging, closeRollout, writeProven } from "@/lib/gate/staging/write-staging";
import { assignedRuns } from "./compared-runs";
import { readEvidence } from "./read-evidence";

const isRunning = eq(rollouts.state, "running");

/** Counts a running rollout's runs afresh, and stores the count. One that overwrites a later count is itself out of date, and so is made again. */
export async function refreshEvidence(db: Db, rollout: Rollout): Promise<Evidence> {
  const [score] = await db
    .select({ revision: scores.revision })
    .from(scores)
    .where(eq(scores.skillId, rollout.skillId));
  const [evidenceRevision, evidence] = [score?.revision ?? 0, await readEvidence(db, assignedRuns(rollout))];
  // A verdict is stored only with the decision, so that one cut off between the two is taken up again.
  const isDecisive = figuresOf(evidence).verdict !== "too_early";
  await db
    .update(rollouts)
    .set({ evidence, evidenceRevision: isDecisive ? null : evidenceRevision })
    .where(and(eq(rollouts.id, rollout.id), isRunning));
  return evidence;
}

async function judge(db: Db, rollout: Rollout): Promise<void> {
  const { id, deploymentId, versionId, againstId } = rollout;
  const evidence = await refreshEvidence(db, rollout);
  const { verdict, summary, warnings } = figuresOf(evidence);
  const reason = [summary, ...warnings.map(({ message }) => message)].join(" ");
  if (verdict === "too_early") return rollout.askedAt || rollout.dueAt > new Date() ? undefined : ask(db, id, reason);
  const decide = async (tx: Db): Promise<void> => {
    await tx.update(rollouts).set({ evidence }).where(eq(rollouts.id, id));
    if (verdict === "better") await writeProven(tx, deploymentId, [versionId], [againstId]);
    await closeRollout(tx, SYSTEM, id, verdict === "better" ? "promoted" : "rolled_back", reason);
  };
  for (;;) {
    const staged = await stage(db, deploymentId);
    if (staged?.staging.running.get(againstId)?.id !== id || (await changeStaging(db, staged, decide))) return;
  }
}

function ask(db: Db, id: number, standing: string): Promise<void> {
  return db.transaction(async (tx) => {
    const now = new Date();
    const [asked] = await tx
      .update(rollouts)
      .set({ askedAt: now })
      .where(and(eq(rollouts.id, id), isRunning, isNull(rollouts.askedAt), lte(rollouts.dueAt, now)))
      .returning({ id: rollouts.id });
    if (asked)
      await recordStep(
        tx,
        SYSTEM,
        id,
        "overdue",
        `Its time has run out. ${standing} Promote it, roll it back or give it more time.`,
      );
  });
}

/** Starts, ends and decides one deployment's rollouts. Those whose skill has no newly aggregated run are not counted again. */
export async function advanceDeployment(db: Db, deploymentId: number): Promise<void> {
  await stage(db, deploymentId);
  const hasNews = or(
    sql`${rollouts.evidenceRevision} is distinct from coalesce((select revision from scores where skill_id = ${skills.id}), 0)`,
    and(isNull(rollouts.askedAt), lte(rollouts.dueAt, new Date())),
  );
  const due = await findRollouts(db, and(eq(rollouts.deploymentId, deploymentId), isRunning, hasNews));
  for (const rollout of due) {
    await judge(db, rollout);
    await giveWay();
  }
  // A rollback can leave an earlier untried version next in line.
  if (due.length > 0) await stage(db, deploymentId);
}

export async function advanceRollouts(db: Db): Promise<void> {
  for (const id of await stagedDeployments(db)) await advanceDeployment(db, id);
}

export const advanceRolloutsJob: Job = { name: "advance-rollouts", cron: "* * * * *", run: advanceRollouts };
