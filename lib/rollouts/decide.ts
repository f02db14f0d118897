import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { ROLLOUT_STATES, rollouts } from "@/db/schema/rollouts";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { DAY_MS } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId, textSchema } from "@/lib/common/parse";
import { explainHold } from "@/lib/core/gate/explain";
import { feedVersion, type Gate, type GateSkill, gateOf, listableVersions } from "@/lib/core/gate/gate";
import { LONGEST_ROLLOUT_DAYS } from "@/lib/core/gate/policy";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { wholeNumber } from "@/lib/gate/deployments/policy-schema";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import type { Rollout } from "@/lib/gate/staging/find-rollouts";
import { recordStep } from "@/lib/gate/staging/record-step";
import { stage } from "@/lib/gate/staging/stage";
import { changeStaging, closeRollout, writeProven } from "@/lib/gate/staging/write-staging";
import { refreshEvidence } from "./advance";
import { detailsOf, requireRollout } from "./list-rollouts";
import { CHOICES, choicesFor, type RolloutDetails, STATE_WORDS } from "./schemas";

export const decisionSchema = z.object({
  action: z.enum(CHOICES),
  reason: textSchema(1000),
  days: wholeNumber(1, LONGEST_ROLLOUT_DAYS)
    .optional()
    .describe("For `extend`; by default the policy's `rolloutDays`."),
  state: z.enum(ROLLOUT_STATES).optional().describe("The state that you saw; 409 if it has changed since."),
});

type Decision = z.output<typeof decisionSchema>;

interface Case extends Decision {
  actor: Actor;
  rollout: Rollout;
  gate: Gate;
  skill: GateSkill | undefined;
}

const refusal = (why: string): AppError => new AppError("conflict", `${why} Nothing was changed.`);

function release(tx: Db, { deploymentId, versionId }: Rollout): Promise<unknown> {
  const isHold = and(
    eq(rollouts.deploymentId, deploymentId),
    eq(rollouts.versionId, versionId),
    eq(rollouts.state, "rolled_back"),
  );
  return tx.update(rollouts).set({ releasedAt: new Date() }).where(isHold);
}

async function promote(tx: Db, { actor, rollout, gate, skill, reason }: Case): Promise<void> {
  const version = skill?.versions.find(({ id }) => id === rollout.versionId);
  if (!skill || !version) throw refusal("Its skill has been retired or merged.");
  const rolledBack = new Set([...gate.staging.rolledBack].filter((id) => id !== version.id));
  const lifted = gateOf(gate.policy, { ...gate.staging, rolledBack });
  const listable = listableVersions(lifted, skill);
  if (!listable.includes(version))
    throw refusal(
      `This version does not pass the gate. ${explainHold(lifted, skill, version)?.message ?? "It is not approved"}.`,
    );
  if (listable.indexOf(feedVersion(lifted, skill) ?? version) < listable.indexOf(version))
    throw refusal("A newer version is served already.");
  await release(tx, rollout);
  await writeProven(
    tx,
    rollout.deploymentId,
    [version.id],
    skill.versions.map(({ id }) => id),
  );
  await closeRollout(tx, actor, rollout.id, "promoted", reason);
}

async function rollBack(tx: Db, { actor, rollout, gate, skill, reason }: Case): Promise<void> {
  const { id, deploymentId, versionId, againstId } = rollout;
  const [only, other] = skill ? listableVersions(gate, skill) : [];
  if (only?.id === versionId && !other)
    throw refusal("No other version can be served here, so nobody would get this skill. To stop the skill, block it.");
  if (gate.staging.proven.has(versionId)) await writeProven(tx, deploymentId, [againstId], [versionId]);
  await closeRollout(tx, actor, id, "rolled_back", reason);
}

async function extend(tx: Db, { actor, rollout, gate, reason, days = gate.policy.rolloutDays }: Case): Promise<void> {
  const dueAt = new Date(Math.max(Date.now(), rollout.dueAt.getTime()) + days * DAY_MS);
  await tx.update(rollouts).set({ dueAt, askedAt: null }).where(eq(rollouts.id, rollout.id));
  await recordStep(tx, actor, rollout.id, "extended", reason);
}

async function retry(tx: Db, { actor, rollout, reason }: Case): Promise<void> {
  await release(tx, rollout);
  await recordStep(tx, actor, rollout.id, "released", reason);
}

const ACTIONS = { promote, roll_back: rollBack, extend, retry };

/** A curator's word on a rollout, whatever the test says. */
export async function decideRollout(
  db: Db,
  actor: Actor,
  name: string,
  id: RowId,
  input: Input<typeof decisionSchema>,
): Promise<RolloutDetails> {
  permit(actor, "curate");
  const [decision, deployment] = [parse(decisionSchema, input), await deploymentFor(db, actor, name)];
  for (;;) {
    const [staged, rollout] = [await stage(db, deployment.id), await requireRollout(db, deployment, id)];
    if (!staged) throw refusal("Its deployment has just been deleted.");
    const { state } = rollout;
    if (decision.state && decision.state !== state)
      throw refusal(`Since you looked, this rollout ${STATE_WORDS[state]}.`);
    if (rollout.laterRollout !== null)
      throw refusal(`This version has a later rollout, ${rollout.laterRollout}. Decide there.`);
    const choices = choicesFor(detailsOf(rollout));
    if (!choices.includes(decision.action))
      throw refusal(`This rollout ${STATE_WORDS[state]}, so the choices are: ${choices.join(", ")}.`);
    if (state === "running") await refreshEvidence(db, rollout);
    const skill = (await currentSnapshot(db)).skills[rollout.skillId];
    const at: Case = { ...decision, actor, rollout, skill, gate: gateOf(staged.policy, staged.staging) };
    if (await changeStaging(db, staged, (tx) => ACTIONS[decision.action](tx, at))) break;
  }
  await stage(db, deployment.id);
  return detailsOf(await requireRollout(db, deployment, id));
}
