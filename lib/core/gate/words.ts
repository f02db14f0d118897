import type { Hold } from "./explain";
import type { Outcome } from "./rank";

export const OUTCOME_LABELS: Record<Outcome, string> = {
  ok: "Served",
  no_relevant_skill: "No relevant skill",
  low_quality_filtered: "Held back",
};

export const OUTCOME_MEANINGS: Record<Outcome, string> = {
  ok: "the best match passes the gate",
  no_relevant_skill: "no skill is relevant enough",
  low_quality_filtered: "the gate held back the best match",
};

export const RULE_LABELS: Record<Hold["rule"], string> = {
  unrated: "Unrated",
  hard_gate: "Hard gate",
  blocked: "Blocked",
  exception: "Exception",
  rolled_back: "Rolled back",
  rollout: "Rollout",
  awaits_curator: "Awaits a curator",
  needs_approval: "Needs approval",
  floor: "Floor",
  min_execution_score: "Score",
  hurts: "Hurts",
  scan: "Scan",
  min_quality: "Threshold",
};

const SETTING_LABELS: Record<string, string> = {
  minQuality: "Minimum quality",
  topK: "Skills for each task",
  minExecutionScore: "Minimum score",
  rankBy: "Rank by",
  refuseHurts: "Refuse skills that hurt",
  requireCleanScan: "Require a clean scan",
  feed: "The feed lists",
  enforce: "Held-back skills on machines",
  unknownSkills: "Skills that the catalog lacks",
  suggestions: "Suggestions",
  rolloutShare: "Share for a new version",
  rolloutDays: "Days before a curator is asked",
};

/** A phrase of `describeChanges`, with its setting named as the tuner names it. */
export function changeInWords(change: string): string {
  return change.replace(/^(\w+)( floor)? (\S+) → (\S+)$/, (_, key: string, floor, ...sides: string[]) => {
    const label = floor ? `Floor on ${key.replace("_", " ")}` : (SETTING_LABELS[key] ?? key);
    const [was, is] = sides.slice(0, 2).map((side) => (side === "true" ? "yes" : side === "false" ? "no" : side));
    return `${label}: ${was} → ${is}`;
  });
}
