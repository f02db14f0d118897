import { formatNumber, MISSING } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { DeltaFigures } from "./delta";
import { type DeltaVerdict, MAX_TASKS_TO_SETTLE, MIN_TASKS } from "./interval";
import type { LeftOut } from "./pairs";

export const VERDICT_WORDS: Record<DeltaVerdict, string> = {
  helps: "Helps",
  hurts: "Hurts",
  no_clear_effect: "No clear effect",
  not_enough_evidence: "Not enough evidence",
};

export function formatUsd(dollars: number | null | undefined): string {
  return dollars == null ? MISSING : `$${formatNumber(dollars, dollars > 0 && dollars < 0.1 ? 4 : 2)}`;
}

export function solverName({ agent, model }: { agent: string | null; model: string | null }): string {
  return `${model ?? "unknown model"}${agent ? ` (${agent})` : ""}`;
}

/** What would settle an unclear verdict; null for a clear one. */
export function settlingAdvice({ verdict, moreTasks, tasks }: DeltaFigures): string | null {
  if (verdict === "helps" || verdict === "hurts") return null;
  const needs = tasks < MIN_TASKS ? `A verdict needs at least ${MIN_TASKS} tasks. ` : "";
  if (moreTasks !== null)
    return `${needs}If this difference holds, about ${plural(moreTasks, "more task")} would settle it.`;
  return `${needs}The difference is too small for even ${formatNumber(MAX_TASKS_TO_SETTLE)} more tasks to settle.`;
}

export function leftOutSentence({
  errors,
  unpaired,
  unprompted,
  oldSkill,
  superseded = 0,
  withdrawn = 0,
}: LeftOut): string | null {
  const reasons: [number, string][] = [
    [errors, "with an error"],
    [unpaired, "with nothing to pair with"],
    [unprompted, "with the skill installed and not mentioned"],
    [oldSkill, "of an older version, which is no without-skill baseline"],
    [superseded, "of another edition of a task"],
    [withdrawn, "of a withdrawn task"],
  ];
  const parts = reasons.filter(([count]) => count > 0).map(([count, why]) => `${plural(count, "trial")} ${why}`);
  return parts.length > 0 ? `Left out: ${parts.join("; ")}.` : null;
}

/** Where a refused record is, within its file. */
export function placeOf({ place, line }: { place?: string; line?: number }): string {
  return place ?? (line === undefined ? "" : `line ${line}`);
}
