import { formatInterval, formatPercent, MISSING } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { PromptRun, TriggerFigures } from "./figures";
import type { TriggerReport } from "./report";

const RIVALS_NAMED = 3;

export const SOURCE_WORDS: Record<TriggerReport["source"], string> = {
  file: "prompts from a file",
  queries: "real queries, model-labelled",
  model: "prompts that a model wrote and labelled",
};

export const OUTCOME_WORDS: Record<PromptRun["outcome"], string> = {
  error: "Error",
  missed: "Missed",
  wrong: "Loaded wrongly",
  right: "Right",
};

export const intervalWords = (interval: [number, number] | null): string =>
  interval ? `${formatInterval([100 * interval[0], 100 * interval[1]])}%` : MISSING;

/** "80% (49–94%)" */
export const shareWords = (share: number | null, interval: [number, number] | null): string =>
  share === null ? MISSING : `${formatPercent(share)} (${intervalWords(interval)})`;

export function basisOf(figures: TriggerFigures, measure: "recall" | "precision"): string {
  const [interval, prompts] = [figures[`${measure}Interval`], figures[`${measure}Prompts`]];
  if (interval) return `95% interval ${intervalWords(interval)}, over ${plural(prompts, "prompt")}`;
  return measure === "recall" ? "no prompt that should load it has a result" : "no run with a result loaded it";
}

export function insteadWords({ instead }: TriggerFigures): string {
  const named = instead.slice(0, RIVALS_NAMED).map(({ skill, runs }) => `${skill} (${runs})`);
  return [...named, ...(instead.length > RIVALS_NAMED ? [plural(instead.length - RIVALS_NAMED, "other")] : [])].join(
    ", ",
  );
}

export function expectedWords({ expected, about }: PromptRun): string {
  return expected.join(" or ") || (about ? `not ${about}` : "nothing");
}

export const firedWords = ({ fired }: PromptRun): string => (fired ? fired.join(", ") || "nothing" : MISSING);
