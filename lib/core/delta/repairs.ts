import { groupsOf, type ScoredTrial } from "./trial";

type Attempt = ScoredTrial & { solve: string | null };

/** Without the errors that a later try at the same solve, or judgement, has replaced. `trials` are oldest first. */
export function withoutRepaired<T extends Attempt>(trials: T[]): T[] {
  const broken = new Set(trials.flatMap(({ error, solve }) => (error === null ? [] : (solve ?? []))));
  const tries = groupsOf(
    trials.filter(({ solve }) => solve !== null && broken.has(solve)),
    ({ solve, task, skills, agent, condition }) => [solve, task, skills, agent, condition],
  );
  const replaced = new Set(
    tries.flatMap((group) =>
      group.filter(
        ({ error, judge }, at) =>
          error !== null &&
          group.some(
            (other, place) => (judge === null || other.judge === judge) && (other.error === null || place > at),
          ),
      ),
    ),
  );
  return trials.filter((trial) => !replaced.has(trial));
}
