import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { explainHold } from "@/lib/core/gate/explain";
import { type Gate, type GateVersion, gateOf, listableVersions } from "@/lib/core/gate/gate";
import type { RunningRollout } from "@/lib/core/gate/staging";
import type { KnownSkill, Snapshot } from "../snapshot/snapshot";
import type { Staged } from "./read-staging";

/** What brings a deployment's proven versions and rollouts in line with its policy and the catalog. */
export interface Plan {
  prove: number[];
  unprove: number[];
  end: { id: number; reason: string }[];
  start: Pick<RunningRollout, "versionId" | "againstId">[];
}

/**
 * When each version could first be served under this policy. It tells which one a deployment began with, where several
 * came before anything asked. A version that was imported again came no later than those with higher ids.
 */
async function servableSince(
  db: Db,
  { id, revision, policy }: Staged,
  skills: KnownSkill[],
): Promise<Map<number, number>> {
  if (skills.length === 0) return new Map();
  const found = await rows<{ id: number; since: number }>(
    db,
    sql`select v.id, extract(epoch from greatest(
            min(imported_at) over (partition by skill_id order by v.id desc),
            case when ${policy.feed === "approved"} or awaiting_curator or provenance = 'agent' then approved_at end,
            (select at from policy_revisions where deployment_id = ${id} and revision = ${revision})))::float8 as since
        from skill_versions v join skills on skills.id = skill_id
        where skill_id = any(${arrayOf(
          "int",
          skills.map(({ key }) => key),
        )})`,
  );
  return new Map(found.map((version) => [version.id, version.since]));
}

function whyEnded(gate: Gate, { versionId, againstId }: RunningRollout, skill: KnownSkill | undefined): string {
  if (gate.policy.rolloutShare === null) return "Rollouts were turned off.";
  const [version, against] = [versionId, againstId].map((id) => skill?.versions.find((one) => one.id === id));
  if (!skill || !version || !against) return "The skill was retired, or merged into another.";
  const listable = listableVersions(gate, skill);
  const hold = (one: GateVersion): string => explainHold(gate, skill, one)?.message ?? "It is not approved";
  const failures = Object.entries({ proven: against, new: version }).flatMap(([which, one]) =>
    listable.includes(one) ? [] : `The ${which} version no longer passes. ${hold(one)}.`,
  );
  if (failures.length > 0) return failures.join(" ");
  if (!gate.staging.proven.has(againstId)) return "A curator made another version the proven one.";
  return listable[0] === against ? "The proven version was imported again." : "A newer version took its place.";
}

/** Null where nothing needs to change. */
export async function planStaging(db: Db, staged: Staged, snapshot: Snapshot): Promise<Plan | null> {
  const { policy, staging } = staged;
  const gate = gateOf(policy, staging);
  const isOn = policy.rolloutShare !== null;
  const plan: Plan = { prove: [], unprove: isOn ? [] : [...staging.proven], end: [], start: [] };
  const skills = isOn ? snapshot.skills.filter((skill): skill is KnownSkill => (skill?.versions.length ?? 0) > 1) : [];
  const provenOf = ({ versions }: KnownSkill): GateVersion[] => versions.filter(({ id }) => staging.proven.has(id));
  const unknown = skills.filter((skill) => provenOf(skill).length === 0 && listableVersions(gate, skill).length > 1);
  const since = await servableSince(db, staged, unknown);
  const sinceOf = ({ id }: GateVersion): number => since.get(id) ?? 0;
  const goingOn = new Set<number>();
  const skillOf = new Map<number, KnownSkill>();
  for (const skill of skills) {
    const [listable, before] = [listableVersions(gate, skill), provenOf(skill)];
    for (const { id } of skill.versions) if (staging.running.has(id)) skillOf.set(id, skill);
    const [newest] = listable;
    // The proven version is remembered through a ban, so that lifting it hands nothing untried to everyone.
    if (!newest) continue;
    const proven =
      listable.find((version) => before.includes(version)) ??
      listable.reduce((first, version) => (sinceOf(version) < sinceOf(first) ? version : first));
    if (!before.includes(proven)) plan.prove.push(proven.id);
    plan.unprove.push(...before.filter((version) => version !== proven).map(({ id }) => id));
    if (newest === proven) continue;
    const running = staging.running.get(proven.id);
    if (running?.versionId === newest.id) goingOn.add(running.id);
    else plan.start.push({ versionId: newest.id, againstId: proven.id });
  }
  for (const rollout of staging.running.values()) {
    if (!goingOn.has(rollout.id))
      plan.end.push({ id: rollout.id, reason: whyEnded(gate, rollout, skillOf.get(rollout.againstId)) });
  }
  return Object.values(plan).some((list) => list.length > 0) ? plan : null;
}
