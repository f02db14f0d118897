import { conditionNamed } from "@/lib/core/delta/condition";
import { groupsOf, meanOfKnown } from "@/lib/core/delta/trial";
import { type Fields, fieldsIn, isFields, pick, textIn } from "./fields";
import type { Placed } from "./reading";

const TOLERANCE = 0.011;

function claimedRates(document: Fields): [configuration: string, rate: number][] {
  const summary = pick(document, "run_summary", "summary");
  const entries: [string, unknown][] = Array.isArray(summary)
    ? summary.filter(isFields).map((item) => [textIn(item, "configuration", "config", "name") ?? "", item])
    : Object.entries(isFields(summary) ? summary : {});
  return entries.flatMap(([configuration, claim]): [string, number][] => {
    const stated = isFields(claim) ? pick(claim, "pass_rate", "mean_pass_rate", "pass_rate_mean", "rate") : null;
    const rate = isFields(stated) ? stated.mean : stated;
    return typeof rate === "number" ? [[configuration, rate > 1 ? rate / 100 : rate]] : [];
  });
}

/** Says where a file's own summary differs from its runs. The figures always come from the runs. */
export function summaryWarnings(document: Fields, trials: Placed[]): string[] {
  const records = trials.map((trial) => trial.record);
  const percent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;
  const warnings = claimedRates(document).flatMap(([configuration, claimed]) => {
    const runs = records.filter((record) => record.condition === conditionNamed(configuration));
    const actual = meanOfKnown(runs.map((run) => (typeof run.reward === "number" ? run.reward : null)));
    if (actual === null || Math.abs(actual - claimed) <= TOLERANCE) return [];
    return [
      `Its summary gives ${configuration} ${percent(claimed)}, and its runs average ${percent(actual)}. The runs are used.`,
    ];
  });
  const claimed = pick(fieldsIn(document, "metadata"), "runs_per_configuration");
  const repeats = groupsOf(records, (record) => [record.skills, record.task, record.condition, record.model]);
  const most = repeats.reduce((longest, group) => Math.max(longest, group.length), 0);
  if (typeof claimed === "number" && most > 0 && claimed !== most) {
    warnings.push(`It claims ${claimed} runs of each eval and holds ${most}. The runs are used.`);
  }
  return warnings;
}
