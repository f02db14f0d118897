import type { ScorePair } from "./interval";
import {
  countTrials,
  type Group,
  groupsOf,
  type Measure,
  meanMeasure,
  meanOfKnown,
  type ScoredTrial,
  taskKey,
} from "./trial";

export const MEASURES = ["goalCompletion", "instructionFollowing", "totalTokens", "durationMs", "costUsd"] as const;

/** One task under both conditions. A measure is null unless both conditions have it. */
export type TaskPair = Pick<ScoredTrial, "task" | "skills" | "agent" | "model" | "judge" | "domain" | "judgeSince"> &
  Record<Measure, ScorePair | null> & { overall: ScorePair; trials: number };

function pairOf(withSkill: number | null, withoutSkill: number | null): ScorePair | null {
  return withSkill === null || withoutSkill === null ? null : { withSkill, withoutSkill };
}

export function meanPair(pairs: (ScorePair | null)[]): ScorePair | null {
  return pairOf(
    meanOfKnown(pairs.map((pair) => pair?.withSkill ?? null)),
    meanOfKnown(pairs.map((pair) => pair?.withoutSkill ?? null)),
  );
}

function byMeasure(read: (measure: Measure) => ScorePair | null): Record<Measure, ScorePair | null> {
  const measures = {} as Record<Measure, ScorePair | null>;
  for (const measure of MEASURES) measures[measure] = read(measure);
  return measures;
}

export function countsTowardDelta(trial: ScoredTrial): boolean {
  return trial.error === null && (trial.condition === "with_skill" || trial.condition === "without_skill");
}

function pairTask(trials: Group<ScoredTrial>): TaskPair[] {
  const withSkill = trials.filter((trial) => trial.condition === "with_skill");
  const withoutSkill = trials.filter((trial) => trial.condition === "without_skill");
  const measures = byMeasure((measure) => pairOf(meanMeasure(withSkill, measure), meanMeasure(withoutSkill, measure)));
  const overall = meanPair([measures.goalCompletion, measures.instructionFollowing]);
  if (!overall) return [];
  const { task, skills, agent, model, judge, judgeSince } = trials[0];
  const domain = trials.find((trial) => trial.domain !== null)?.domain ?? null;
  return [{ task, skills, agent, model, judge, judgeSince, domain, ...measures, overall, trials: countTrials(trials) }];
}

/** One pair for each task, agent, model and judge that has both conditions; repeats are averaged. */
export function pairTrials(trials: readonly ScoredTrial[]): TaskPair[] {
  const counted = trials.filter(countsTowardDelta);
  return groupsOf(counted, (trial) => [trial.task, trial.skills, trial.agent, trial.model, trial.judge]).flatMap(
    pairTask,
  );
}

/** One pair for each task, averaged over agents and models. The pairs must be one judge's. */
export function poolModels(pairs: TaskPair[]): TaskPair[] {
  return groupsOf(pairs, taskKey).map((group) => ({
    ...group[0],
    agent: null,
    model: null,
    ...byMeasure((measure) => meanPair(group.map((pair) => pair[measure]))),
    overall: meanPair(group.map((pair) => pair.overall)) ?? group[0].overall,
    trials: group.reduce((total, pair) => total + pair.trials, 0),
  }));
}

/** Accounts for every trial that is in no pair. */
export type LeftOut = { errors: number; unpaired: number; unprompted: number; oldSkill: number } & SetAside;

/** Trials of a task's other editions, and of tasks that a curator withdrew. Each is absent where there are none. */
export type SetAside = { superseded?: number; withdrawn?: number };

export function leftOutOf(trials: readonly ScoredTrial[], pairs: TaskPair[]): LeftOut {
  const sound = trials.filter((trial) => trial.error === null);
  return {
    errors: countTrials(trials) - countTrials(sound),
    unpaired: countTrials(sound.filter(countsTowardDelta)) - pairs.reduce((total, pair) => total + pair.trials, 0),
    unprompted: countTrials(sound.filter((trial) => trial.condition === "unprompted")),
    oldSkill: countTrials(sound.filter((trial) => trial.condition === "old_skill")),
  };
}
