import type { Rule } from "./gate";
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

export const RULE_LABELS: Record<Rule, string> = {
  unrated: "Unrated",
  hard_gate: "Hard gate",
  blocked: "Blocked",
  exception: "Exception",
  awaits_curator: "Awaits a curator",
  needs_approval: "Needs approval",
  floor: "Floor",
  min_execution_score: "Score",
  hurts: "Hurts",
  scan: "Scan",
  min_quality: "Threshold",
};
