import { svgBadge } from "@/lib/common/badge";
import { instance } from "@/lib/common/settings/instance";
import { plural } from "@/lib/common/text";
import type { Skill } from "./schemas";

export function scoreBadge({
  executionScore: score,
  executionSampleSize,
  provisional,
  blocked,
  review,
}: Skill): string {
  const label = instance.demo ? "sample score" : "skillgauge";
  if (blocked || review === "blocked") return svgBadge(label, "blocked", "fail");
  if (score === null) return svgBadge(label, "no runs", "neutral");
  if (provisional) return svgBadge(label, `${score}, provisional`, "neutral");
  return svgBadge(
    label,
    `${score} on ${plural(executionSampleSize, "run")}`,
    score >= 75 ? "pass" : score >= 50 ? "warn" : "fail",
  );
}
