import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { mean, sum } from "simple-statistics";

export const DELTA_VERDICTS = ["helps", "hurts", "no_clear_effect", "not_enough_evidence"] as const;
export type DeltaVerdict = (typeof DELTA_VERDICTS)[number];
export type Interval = [low: number, high: number];

/** One task's score, 0..100, on each side of a comparison. */
export type ScorePair = { withSkill: number; withoutSkill: number };

export const MIN_TASKS = 3;
export const MAX_TASKS_TO_SETTLE = 1000;
const GRADED_STEP = 30;
const PASS_FAIL_STEP = 100;

const isExtreme = (score: number): boolean => score === 0 || score === 100;

/** How far a task's difference could plausibly move: 30 points if graded, the whole scale if pass-or-fail. */
function stepOf(pairs: ScorePair[]): number {
  const telling = pairs.filter((pair) => pair.withSkill !== pair.withoutSkill || !isExtreme(pair.withSkill));
  if (telling.length === 0) return PASS_FAIL_STEP;
  const flips = telling.filter((pair) => isExtreme(pair.withSkill) && isExtreme(pair.withoutSkill));
  return GRADED_STEP + ((PASS_FAIL_STEP - GRADED_STEP) * flips.length) / telling.length;
}

function spreadOf(pairs: ScorePair[]): { delta: number; squares: number; step: number } {
  const differences = pairs.map((pair) => pair.withSkill - pair.withoutSkill);
  const delta = mean(differences);
  return { delta, squares: sum(differences.map((difference) => (difference - delta) ** 2)), step: stepOf(pairs) };
}

// Inverting the t distribution costs far more than the rest of an interval.
const criticalValues = new Map<number, number>();

function criticalValue(degrees: number): number {
  const value = criticalValues.get(degrees) ?? tQuantile(0.975, degrees);
  criticalValues.set(degrees, value);
  return value;
}

// A few tasks often agree by chance, which gives a plain t interval no width. Two extra differences, one step
// either side of the mean, keep it honest there and fade as tasks are added.
function halfWidth(tasks: number, squares: number, step: number): number {
  return criticalValue(tasks + 1) * Math.sqrt((squares + 2 * step ** 2) / (tasks + 1) / tasks);
}

/** The 95% interval of the mean difference, paired by task. Needs at least one pair. */
export function pairedInterval(pairs: ScorePair[]): Interval {
  const { delta, squares, step } = spreadOf(pairs);
  const half = halfWidth(pairs.length, squares, step);
  return [Math.max(-100, delta - half), Math.min(100, delta + half)];
}

export function verdictOf(tasks: number, [low, high]: Interval): DeltaVerdict {
  if (tasks < MIN_TASKS) return "not_enough_evidence";
  if (low > 0) return "helps";
  return high < 0 ? "hurts" : "no_clear_effect";
}

/** About how many more tasks would take the interval off 0 if the mean and spread held; null if too many would. */
export function moreTasksToSettle(pairs: ScorePair[]): number | null {
  const { delta, squares, step } = spreadOf(pairs);
  const variance = pairs.length > 1 ? squares / (pairs.length - 1) : step ** 2;
  const settles = (tasks: number): boolean => halfWidth(tasks, variance * (tasks - 1), step) < Math.abs(delta);
  let [low, high] = [Math.max(pairs.length, MIN_TASKS), pairs.length + MAX_TASKS_TO_SETTLE];
  if (!settles(high)) return null;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (settles(middle)) high = middle;
    else low = middle + 1;
  }
  return low - pairs.length;
}
