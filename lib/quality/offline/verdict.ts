import { floorMissed, type Gate } from "@/lib/core/gate/gate";
import { meetsThreshold, passesHardGate, type Ratings, weightedSum } from "@/lib/core/quality/quality";

export type Verdict = "passes" | "too low" | "blocked" | "unrated";

/** By the parts of a policy that need only a skill's files: the hard gate, the threshold and the floors. */
export function verdictOn(ratings: Ratings | null, gate: Gate): Verdict {
  if (!ratings) return "unrated";
  if (!passesHardGate(ratings)) return "blocked";
  return meetsThreshold(weightedSum(ratings), gate.threshold) && !floorMissed(gate, ratings) ? "passes" : "too low";
}
