import { and, eq, isNull, or, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { rollouts } from "@/db/schema/rollouts";
import { skills } from "@/db/schema/skills";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { formatDay } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import { foldCase, ownerOf } from "@/lib/common/skill-id";
import { quote } from "@/lib/common/text";
import { figuresOf, standingByDay } from "@/lib/core/comparison/comparison";
import { type Evidence, NO_EVIDENCE } from "@/lib/core/comparison/tally";
import { type Deployment, deploymentFor, mayUse } from "@/lib/gate/deployments/find-deployment";
import { findRollouts, type Rollout } from "@/lib/gate/staging/find-rollouts";
import type { SkillRef } from "@/lib/skills/skill";
import { advanceDeployment } from "./advance";
import type { DayStanding, ListedRollout, RolloutDetails } from "./schemas";

export function daysOf(evidence: Evidence): DayStanding[] {
  return standingByDay(evidence).map(({ day, ...standing }) => ({ day: formatDay(day), ...standing }));
}

export function describeRollout(rollout: Rollout): ListedRollout {
  const { id, deployment, skill, version, against, share, state, laterRollout, decidedBy, reason } = rollout;
  const figures = figuresOf(rollout.evidence ?? NO_EVIDENCE);
  return {
    ...{ id, deployment, skill, version, against, share, state, laterRollout, decidedBy, reason },
    ...figures,
    difference: figures.success.difference,
    interval: figures.success.interval,
    startedAt: rollout.startedAt.toISOString(),
    dueAt: rollout.dueAt.toISOString(),
    closedAt: rollout.closedAt?.toISOString() ?? null,
    overdue: state === "running" && rollout.dueAt <= new Date(),
    heldBack: state === "rolled_back" && rollout.releasedAt === null,
  };
}

export async function requireRollout(db: Db, deployment: Deployment, given: RowId): Promise<Rollout> {
  const id = parse(rowIdSchema, given);
  const [rollout] = await findRollouts(db, and(eq(rollouts.id, id), eq(rollouts.deploymentId, deployment.id)));
  if (rollout) return rollout;
  throw new AppError("not_found", `The deployment ${quote(deployment.name)} has no rollout ${id}.`);
}

/** The newest first. */
export async function listRollouts(db: Db, actor: Actor, name: string): Promise<{ rollouts: ListedRollout[] }> {
  permit(actor, "curate");
  const { id } = await deploymentFor(db, actor, name);
  await advanceDeployment(db, id);
  return { rollouts: (await findRollouts(db, eq(rollouts.deploymentId, id))).map(describeRollout) };
}

export function detailsOf(rollout: Rollout): RolloutDetails {
  const evidence = rollout.evidence ?? NO_EVIDENCE;
  const { offAssignment, unassigned } = evidence;
  return { ...describeRollout(rollout), days: daysOf(evidence), offAssignment, unassigned };
}

/** An author may read those of their own skills, which their alerts lead to. */
export async function readRollout(db: Db, actor: Actor, name: string, id: RowId): Promise<RolloutDetails> {
  permit(actor, "author");
  const deployment = await deploymentFor(db, actor, name);
  permit(actor, "author", foldCase(ownerOf((await requireRollout(db, deployment, id)).skill)));
  await advanceDeployment(db, deployment.id);
  return detailsOf(await requireRollout(db, deployment, id));
}

/** Where a version of one skill is being tried, or its newest is held back after a rollout. */
export async function openRolloutsOf(db: Db, actor: Actor, skill: SkillRef): Promise<Rollout[]> {
  permit(actor, "author", skill.owner);
  const isOpen = or(eq(rollouts.state, "running"), and(eq(rollouts.state, "rolled_back"), isNull(rollouts.releasedAt)));
  const found = await findRollouts(
    db,
    and(eq(skills.id, skill.id), isOpen, sql`(state = 'running' or version_id = latest_version_id)`),
  );
  return found.filter(({ deployment }) => mayUse(actor, deployment));
}
