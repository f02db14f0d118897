import { DIMENSIONS, type Dimension, displayComposite, type Ratings, WEIGHTS, weightedSum } from "../quality/quality";
import {
  banOn,
  ceilingOfRatings,
  floorMissed,
  type Gate,
  type GateSkill,
  type GateVersion,
  type Rule,
  ruleAgainst,
} from "./gate";

export interface Hold {
  /** `rollout` is no rule of the gate: the version passes, and waits to be proven. */
  rule: Rule | "rollout";
  /** The dimension to mend first, where one is to blame. */
  dimension: Dimension | null;
  message: string;
}

/** Why a version, by default the newest, does not pass; null when it does. For curators, never for agents. */
export function explainHold(
  gate: Gate,
  skill: GateSkill,
  version: GateVersion | undefined = skill.versions[0],
): Hold | null {
  const hold = (rule: Rule, message: string, dimension: Dimension | null = null): Hold => ({
    rule,
    dimension,
    // It may end in a curator's reason, and whoever shows it adds the full stop.
    message: message.replace(/\.$/, ""),
  });
  if (!version?.ratings) return hold("unrated", "It has no rating");
  const { ratings } = version;
  const { policy } = gate;
  const rule = ruleAgainst(gate, skill, version);
  switch (rule) {
    case null:
    case "unrated":
      return null;
    case "hard_gate": {
      const dimension = ratings.safety === 0 ? "safety" : "executability";
      return hold(rule, `Its ${dimension} is 0, which no threshold or exception lifts`, dimension);
    }
    case "blocked":
      return hold(rule, "A curator blocked this version everywhere");
    case "exception": {
      const ban = banOn(gate, skill);
      if (ban) return hold(rule, `Every version is blocked here: ${ban.reason}`);
      return hold(rule, `Blocked here: ${policy.exceptions.find((one) => one.versionId === version.id)?.reason}`);
    }
    case "rolled_back":
      return hold(rule, "It was rolled back here, and stays back until a curator says otherwise");
    case "awaits_curator":
      return hold(rule, "It waits for approval: a model edited it, or it follows a version that a curator stopped");
    case "needs_approval":
      return hold(rule, "An agent wrote it, and no curator has approved this version");
    case "floor": {
      const [dimension, floor] = floorMissed(gate, ratings) as [Dimension, number];
      return hold(
        rule,
        `Its ${dimension}, ${ratings[dimension] / 1000}, is under the floor of ${floor / 1000}`,
        dimension,
      );
    }
    case "min_execution_score":
      return hold(
        rule,
        `Its score, ${skill.executionScore} over ${skill.runs} runs, is under ${policy.minExecutionScore}`,
      );
    case "hurts":
      return hold(rule, "Trials show that it makes results worse");
    case "scan":
      return hold(rule, version.scan ? "Its scan has findings" : "It has no scan attached");
    case "min_quality": {
      const shown = displayComposite(weightedSum(ratings));
      // Rounding to three places could show a composite as equal to the threshold that it misses.
      const composite = shown < policy.minQuality ? shown : `just over ${ceilingOfRatings(ratings) / 1000}`;
      return hold(rule, `Its composite, ${composite}, is under ${policy.minQuality}`, costliestDimension(ratings));
    }
  }
}

/** Why a skill's newest version is not the one that is served. */
export function explainPending(gate: Gate, skill: GateSkill): Hold {
  const isTried = skill.versions.some(({ id }) => gate.staging.running.get(id)?.versionId === skill.versions[0]?.id);
  const message = isTried ? "It is being tried on a share of the work" : "Its rollout starts once it is approved";
  return explainHold(gate, skill) ?? { rule: "rollout", dimension: null, message };
}

/** The dimension that takes the most from the composite. */
function costliestDimension(ratings: Ratings): Dimension {
  const lost = (dimension: Dimension): number => WEIGHTS[dimension] * (1000 - ratings[dimension]);
  return DIMENSIONS.reduce((worst, dimension) => (lost(dimension) > lost(worst) ? dimension : worst));
}
