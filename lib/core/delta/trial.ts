import { groupBy } from "@/lib/common/group-by";
import { compareCodePoints } from "@/lib/common/text";

/**
 * Only the first two make a delta. `unprompted` has the skill installed and not mentioned; `old_skill` is an
 * earlier version of the skill, which is no baseline.
 */
export const CONDITIONS = ["with_skill", "without_skill", "unprompted", "old_skill"] as const;
export type Condition = (typeof CONDITIONS)[number];

export const RUBRICS = ["goalCompletion", "instructionFollowing"] as const;
export type Rubric = (typeof RUBRICS)[number];

/** The judge's word on one criterion. `score` is the share of its weight that was won: 1 met, 0 missed. */
export type CriterionVerdict = { rubric: Rubric; name: string; weight: number; score: number; evidence: string | null };

/** What the arithmetic needs of a trial. Null is unknown. */
export type ScoredTrial = {
  task: string;
  /** Sorted, so that equal sets are equal lists. */
  skills: string[];
  agent: string | null;
  model: string | null;
  judge: string | null;
  condition: Condition;
  goalCompletion: number | null;
  instructionFollowing: number | null;
  error: string | null;
  totalTokens: number | null;
  costUsd: number | null;
  durationMs: number | null;
  domain: string | null;
  /** When its judge first judged these skills, in milliseconds. */
  judgeSince?: number;
  /** In a rollup, one row stands for this many trials, and each measure is their sum. */
  repeats?: number;
  /** How many of them gave each measure, where only some did. */
  repeatsWith?: Partial<Record<Measure, number>>;
};

export type Measure = Rubric | "totalTokens" | "durationMs" | "costUsd";

export function countTrials(trials: readonly ScoredTrial[]): number {
  return trials.reduce((count, trial) => count + (trial.repeats ?? 1), 0);
}

/** Over the trials that give it. */
export function meanMeasure(trials: readonly ScoredTrial[], measure: Measure): number | null {
  let [total, count] = [0, 0];
  for (const trial of trials) {
    const value = trial[measure];
    if (value === null) continue;
    total += value;
    count += trial.repeatsWith?.[measure] ?? trial.repeats ?? 1;
  }
  return count > 0 ? total / count : null;
}

/** A task is its name together with its set of skills. */
export function taskKey(trial: Pick<ScoredTrial, "task" | "skills">): string {
  return JSON.stringify([trial.task, trial.skills]);
}

/** Weighted points won over points possible, 0..100; null where the rubric has no points. */
export function rubricScore(verdicts: CriterionVerdict[], rubric: Rubric): number | null {
  let [won, possible] = [0, 0];
  for (const verdict of verdicts) {
    if (verdict.rubric !== rubric) continue;
    won += verdict.weight * verdict.score;
    possible += verdict.weight;
  }
  return possible > 0 ? 100 * (won / possible) : null;
}

export function meanOfKnown(values: (number | null)[]): number | null {
  let [total, count] = [0, 0];
  for (const value of values) {
    if (value === null) continue;
    total += value;
    count++;
  }
  return count > 0 ? total / count : null;
}

export function overallOf(trial: Pick<ScoredTrial, Rubric>): number | null {
  return meanOfKnown(RUBRICS.map((rubric) => trial[rubric]));
}

export type Group<T> = [T, ...T[]];

/** Groups in order of first appearance, by any JSON value. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): Group<T>[] {
  return [...groupBy(items, (item) => JSON.stringify(keyOf(item))).values()];
}

/** By code point, unknown last, so that every order is the same on every machine. */
export function compareNames(a: string | null, b: string | null): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? 1 : -1;
  return compareCodePoints(a, b);
}
