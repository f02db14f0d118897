import {
  DIMENSIONS,
  type Dimension,
  passesHardGate,
  type Ratings,
  TOTAL_WEIGHT,
  toThousandths,
  weightedSum,
} from "../quality/quality";
import { PROVISIONAL_BELOW } from "../score/score";
import { ALL_VERSIONS, type Exception, type Policy } from "./policy";
import { type RunningRollout, type Staging, UNSTAGED } from "./staging";

export interface GateVersion {
  id: number;
  ratings: Ratings | null;
  review: "approved" | "blocked" | null;
  /** It came after a curator's zero or block. */
  awaitsCurator: boolean;
  scan: "clean" | "findings" | null;
  /** Only of a version that has files, and so can be installed. */
  descriptionLength?: number | null;
}

export interface GateSkill {
  id: string;
  agentGenerated: boolean;
  /** Counted runs, and how many of them passed. */
  runs: number;
  passes: number;
  executionScore: number | null;
  hurts: boolean;
  /** Newest first. */
  versions: GateVersion[];
}

export type Rule =
  | "unrated"
  | "hard_gate"
  | "blocked"
  | "exception"
  | "rolled_back"
  | "awaits_curator"
  | "needs_approval"
  | "floor"
  | "min_execution_score"
  | "hurts"
  | "scan"
  | "min_quality";

/** A policy made ready to be asked many times. */
export interface Gate {
  policy: Policy;
  /** In thousandths. */
  threshold: number;
  floors: [Dimension, number][];
  exceptions: ReadonlyMap<number, "admit" | "block">;
  /** Blocks of whole skills, by the id of one of their versions. */
  bans: ReadonlyMap<number, Exception>;
  staging: Staging;
  /** Whether the caller is in a rollout's share. Without it, the caller gets proven versions. */
  isDrawn?: (rollout: RunningRollout) => boolean;
}

/** The ceiling of what no threshold admits. */
export const NEVER = -1;

export function gateOf(policy: Policy, staging = UNSTAGED): Gate {
  const isBan = ({ version }: Exception): boolean => version === ALL_VERSIONS;
  return {
    policy,
    staging,
    threshold: toThousandths(policy.minQuality),
    floors: DIMENSIONS.filter((name) => policy.floors[name]).map((name) => [
      name,
      toThousandths(policy.floors[name] ?? 0),
    ]),
    exceptions: new Map(
      policy.exceptions.filter((one) => !isBan(one)).map(({ versionId, action }) => [versionId, action]),
    ),
    bans: new Map(policy.exceptions.filter(isBan).map((ban) => [ban.versionId, ban])),
  };
}

/** The first rule that holds a version back, or null when it passes. */
export function ruleAgainst(gate: Gate, skill: GateSkill, version: GateVersion): Rule | null {
  const rule = ruleAtAnyThreshold(gate, skill, version);
  return rule ?? (versionCeiling(gate, version) >= gate.threshold ? null : "min_quality");
}

/** The exception that blocks every version of a skill, if there is one. */
export function banOn({ bans }: Gate, { versions }: GateSkill): Exception | undefined {
  const named = bans.size > 0 && versions.find(({ id }) => bans.has(id));
  return named ? bans.get(named.id) : undefined;
}

export function newestPassing(gate: Gate, skill: GateSkill): GateVersion | undefined {
  return skill.versions.find((version) => ruleAgainst(gate, skill, version) === null);
}

/** The versions that pass and, unless the feed does without, are approved. Newest first. */
export function listableVersions(gate: Gate, skill: GateSkill): GateVersion[] {
  const mayList = (version: GateVersion): boolean => gate.policy.feed === "admitted" || version.review === "approved";
  return skill.versions.filter((version) => mayList(version) && ruleAgainst(gate, skill, version) === null);
}

/** The newest listable version or, with rollouts on, the proven one. A caller who is drawn gets the one being tried. */
export function feedVersion(gate: Gate, skill: GateSkill): GateVersion | undefined {
  const listable = listableVersions(gate, skill);
  const proven = gate.policy.rolloutShare !== null && listable.find(({ id }) => gate.staging.proven.has(id));
  if (!proven) return listable[0];
  const rollout = gate.staging.running.get(proven.id);
  return (rollout && gate.isDrawn?.(rollout) && listable.find(({ id }) => id === rollout.versionId)) || proven;
}

/** The newest version that passes. With rollouts on, retrieval gives what the feed does, wherever that has a version. */
export function servedVersion(gate: Gate, skill: GateSkill): GateVersion | undefined {
  const isStaged = gate.policy.rolloutShare !== null && skill.versions.length > 1;
  return (isStaged && feedVersion(gate, skill)) || newestPassing(gate, skill);
}

/** The highest threshold, in thousandths, at which some version still passes; the gate's own threshold plays no part. */
export function ceilingOf(gate: Gate, skill: GateSkill): number {
  let ceiling = NEVER;
  for (const version of skill.versions) ceiling = Math.max(ceiling, ceilingOfVersion(gate, skill, version));
  return ceiling;
}

export function ceilingOfVersion(gate: Gate, skill: GateSkill, version: GateVersion): number {
  return ruleAtAnyThreshold(gate, skill, version) === null ? versionCeiling(gate, version) : NEVER;
}

/** Rounding down keeps the comparison exact: sum ≥ 7t just when ⌊sum / 7⌋ ≥ t. */
export function ceilingOfRatings(ratings: Ratings): number {
  return Math.floor(weightedSum(ratings) / TOTAL_WEIGHT);
}

export function floorMissed(gate: Gate, ratings: Ratings): [Dimension, number] | undefined {
  return gate.floors.find(([dimension, floor]) => ratings[dimension] < floor);
}

function versionCeiling(gate: Gate, { id, ratings }: GateVersion): number {
  if (!ratings) return NEVER;
  return gate.exceptions.get(id) === "admit" ? 1000 : ceilingOfRatings(ratings);
}

function ruleAtAnyThreshold(gate: Gate, skill: GateSkill, version: GateVersion): Rule | null {
  if (!version.ratings) return "unrated";
  if (!passesHardGate(version.ratings)) return "hard_gate";
  if (version.review === "blocked") return "blocked";
  if (banOn(gate, skill)) return "exception";
  const exception = gate.exceptions.get(version.id);
  if (exception === "block") return "exception";
  if (gate.staging.rolledBack.has(version.id)) return "rolled_back";
  if (exception) return null;
  if (version.review !== "approved") {
    if (version.awaitsCurator || followsBlockedVersion(gate, skill, version)) return "awaits_curator";
    if (skill.agentGenerated) return "needs_approval";
  }
  const { minExecutionScore, refuseHurts, requireCleanScan } = gate.policy;
  if (floorMissed(gate, version.ratings)) return "floor";
  if (
    minExecutionScore !== null &&
    skill.runs >= PROVISIONAL_BELOW &&
    (skill.executionScore ?? 0) < minExecutionScore
  ) {
    return "min_execution_score";
  }
  if (refuseHurts && skill.hurts) return "hurts";
  return requireCleanScan && version.scan !== "clean" ? "scan" : null;
}

/** Otherwise changing one byte would undo a block. A version that a curator let through since then ends the wait. */
function followsBlockedVersion(gate: Gate, { versions }: GateSkill, version: GateVersion): boolean {
  if (gate.exceptions.size === 0) return false;
  const lastDecisionBlocks = (earlier: GateVersion[]): boolean => {
    const decided = earlier.find(({ id, review }) => gate.exceptions.has(id) || review === "approved");
    return decided !== undefined && gate.exceptions.get(decided.id) === "block";
  };
  // In the order of first import too, or sending the blocked files again would put them on top and free the rest.
  return (
    lastDecisionBlocks(versions.slice(versions.indexOf(version) + 1)) ||
    lastDecisionBlocks(versions.filter(({ id }) => id < version.id).sort((a, b) => b.id - a.id))
  );
}
