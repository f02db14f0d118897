import {
  type DeltaVerdict,
  type Interval,
  MIN_TASKS,
  moreTasksToSettle,
  pairedInterval,
  type ScorePair,
  verdictOf,
} from "./interval";
import { meanPair, poolModels, type TaskPair } from "./pairs";
import { compareNames, groupsOf, type Measure } from "./trial";

export const SATURATION = 90;

/** A mean with and without the skill, over the tasks that give it under both conditions. */
export type Change = ScorePair & { tasks: number; delta: number };
export type Effect = Change & { interval: Interval; verdict: DeltaVerdict };

/** The top-level figures are on `overall`. */
export type DeltaFigures = Effect & {
  trials: number;
  /** Both conditions pass 90: the tasks are too easy to tell. */
  saturated: boolean;
  /** Null when the verdict is settled, or the effect is too small for any likely number of tasks to settle it. */
  moreTasks: number | null;
  goalCompletion: Effect | null;
  instructionFollowing: Effect | null;
  totalTokens: Change | null;
  durationMs: Change | null;
  costUsd: Change | null;
};

function changeOf(pairs: ScorePair[]): Change | null {
  const means = meanPair(pairs);
  return means && { tasks: pairs.length, ...means, delta: means.withSkill - means.withoutSkill };
}

export function effectOf(pairs: ScorePair[]): Effect | null {
  const change = changeOf(pairs);
  if (!change) return null;
  const interval = pairedInterval(pairs);
  return { ...change, interval, verdict: verdictOf(pairs.length, interval) };
}

export function isSaturated(means: ScorePair): boolean {
  return means.withSkill > SATURATION && means.withoutSkill > SATURATION;
}

/** The figures over pairs that are each a different task; null with none. */
export function figuresOf(pairs: TaskPair[]): DeltaFigures | null {
  const scores = pairs.map((pair) => pair.overall);
  const overall = effectOf(scores);
  if (!overall) return null;
  const having = (measure: Measure): ScorePair[] => pairs.flatMap((pair) => pair[measure] ?? []);
  const settled = overall.verdict === "helps" || overall.verdict === "hurts";
  return {
    ...overall,
    trials: pairs.reduce((total, pair) => total + pair.trials, 0),
    saturated: isSaturated(overall),
    moreTasks: settled ? null : moreTasksToSettle(scores),
    goalCompletion: effectOf(having("goalCompletion")),
    instructionFollowing: effectOf(having("instructionFollowing")),
    totalTokens: changeOf(having("totalTokens")),
    durationMs: changeOf(having("durationMs")),
    costUsd: changeOf(having("costUsd")),
  };
}

export type PooledFigures = DeltaFigures & { judge: string | null; joint: boolean };

/**
 * Each task averaged over agents and models, then the tasks, for each judge. The one with the most tasks is first and,
 * of equals, the one that began first, so that adding a judge does not change the headline.
 */
export function figuresByJudge(pairs: TaskPair[]): PooledFigures[] {
  return groupsOf(pairs, (pair) => pair.judge)
    .flatMap((group) => {
      const figures = figuresOf(poolModels(group));
      const joint = group.some((pair) => pair.skills.length > 1);
      const since = group.reduce((first, pair) => Math.min(first, pair.judgeSince ?? 0), Number.MAX_VALUE);
      return figures ? [{ since, pooled: { ...figures, judge: group[0].judge, joint } }] : [];
    })
    .sort(
      ({ pooled: a, since: aSince }, { pooled: b, since: bSince }) =>
        b.tasks - a.tasks || aSince - bSince || b.trials - a.trials || compareNames(a.judge, b.judge),
    )
    .map(({ pooled }) => pooled);
}

export function headlineOf(pairs: TaskPair[]): PooledFigures | null {
  return figuresByJudge(pairs)[0] ?? null;
}

/** The number that lists show and sort by. */
export function headlineDelta(headline: Effect): number | null {
  return headline.tasks < MIN_TASKS ? null : headline.delta;
}
