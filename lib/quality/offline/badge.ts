import { svgBadge } from "@/lib/common/badge";
import {
  displayComposite,
  meetsThreshold,
  passesHardGate,
  type Ratings,
  weightedSum,
} from "@/lib/core/quality/quality";

/** An SVG badge of the lowest composite. It holds no text of the skill's. */
export function qualityBadge(all: (Ratings | null)[]): string {
  const sum = all.reduce((lowest, ratings) => Math.min(lowest, ratings ? weightedSum(ratings) : 0), Infinity);
  const verdict = all.includes(null)
    ? "unrated"
    : all.some((ratings) => ratings && !passesHardGate(ratings))
      ? "blocked"
      : "";
  const value = verdict || `${all.length > 1 ? "min " : ""}${displayComposite(sum).toFixed(3)}`;
  return svgBadge(
    "skill quality",
    value,
    verdict || !meetsThreshold(sum, 600) ? "fail" : meetsThreshold(sum, 800) ? "pass" : "warn",
  );
}
