import type { ScorePair } from "./interval";
import { type Group, groupsOf, meanOfKnown, type ScoredTrial, taskKey } from "./trial";

export const MEASURES = ["goalCompletion", "instructionFollowing", "totalTokens", "durationMs", "costUsd"] as const;
export type Measure = (typeof MEASURES)[number];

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
  return Object.fromEntries(MEASURES.map((measure) => [measure, read(measure)])) as Record<Measure, ScorePair | null>;
}

export function countsTowardDelta(trial: ScoredTrial): boolean {
  return trial.error === null && (trial.condition === "with_skill" || trial.condition === "without_skill");
}

function pairTask(trials: Group<ScoredTrial>): TaskPair[] {
  const withSkill = trials.filter((trial) => trial.condition === "with_skill");
  const withoutSkill = trials.filter((trial) => trial.condition === "without_skill");
  const measures = byMeasure((measure) =>
    pairOf(
      meanOfKnown(withSkill.map((trial) => trial[measure])),
      meanOfKnown(withoutSkill.map((trial) => trial[measure])),
    ),
  );
  const overall = meanPair([measures.goalCompletion, measures.instructionFollowing]);
  if (!overall) return [];
  const { task, skills, agent, model, judge, judgeSince } = trials[0];
  const domain = trials.find((trial) => trial.domain !== null)?.domain ?? null;
  return [{ task, skills, agent, model, judge, judgeSince, domain, ...measures, overall, trials: trials.length }];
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
    errors: trials.length - sound.length,
    unpaired: sound.filter(countsTowardDelta).length - pairs.reduce((total, pair) => total + pair.trials, 0),
    unprompted: sound.filter((trial) => trial.condition === "unprompted").length,
    oldSkill: sound.filter((trial) => trial.condition === "old_skill").length,
  };
}
