import { eq } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { rollouts } from "@/db/schema/rollouts";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { closeAlert, openAlert } from "@/lib/alerts/raise";
import { shortDigest } from "@/lib/catalog/versions";
import { findRollouts, rolloutPath } from "./find-rollouts";

const STEPS = {
  started: { verb: "start", news: "has begun its rollout" },
  overdue: { verb: "ask", news: "needs a curator's decision" },
  extended: { verb: "extend", news: "was given more time" },
  promoted: { verb: "promote", news: "was promoted" },
  rolled_back: { verb: "roll_back", news: "was rolled back" },
  released: { verb: "retry", news: "is no longer held back" },
  ended: { verb: "end", news: "has ended its rollout undecided" },
};
const NEWS_DAYS = 7;

const alertOf = (id: number) => ({ kind: "rollout", subject: String(id) }) as const;

/** Audits a rollout's step and raises its alert, in the place of the last step's. */
export async function recordStep(
  tx: Db,
  actor: Actor,
  id: number,
  step: keyof typeof STEPS,
  reason: string,
): Promise<void> {
  const rollout = only(await findRollouts(tx, eq(rollouts.id, id)));
  const { skill, skillId, deployment, deploymentId, version, against } = rollout;
  const { verb, news } = STEPS[step];
  await audit(tx, actor, {
    action: `rollout.${verb}`,
    subject: skill,
    after: { deployment, version, against },
    reason,
  });
  await closeAlert(tx, alertOf(id), `It ${news}.`, { quietly: true });
  await openAlert(tx, {
    ...alertOf(id),
    skillId,
    summary: `Version ${shortDigest(version)} of ${skill} ${news} in ${deployment}. ${reason}`,
    path: rolloutPath(rollout),
    details: { deploymentId },
    // A question stays open until it is answered.
    closesAfterDays: step === "overdue" ? undefined : NEWS_DAYS,
  });
}

/** For a deployment that is about to be deleted, and its rollouts with it. */
export async function closeRolloutAlerts(tx: Db, deploymentId: number): Promise<void> {
  for (const { id } of await tx
    .select({ id: rollouts.id })
    .from(rollouts)
    .where(eq(rollouts.deploymentId, deploymentId)))
    await closeAlert(tx, alertOf(id), "Its deployment was deleted.", { quietly: true });
}
