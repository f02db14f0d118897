import { type Effect, effectOf } from "./delta";
import { MIN_TASKS } from "./interval";
import {
  compareNames,
  type Group,
  groupsOf,
  type Measure,
  meanMeasure,
  meanOfKnown,
  overallOf,
  type ScoredTrial,
  taskKey,
} from "./trial";

type Identity = Pick<ScoredTrial, "agent" | "model">;
type TaskResult = { quality: number; costUsd: number | null };
type Solver<Result = TaskResult> = Identity & { results: Map<string, Result> };
type Cohort<Result = TaskResult> = { solvers: Solver<Result>[]; shared: string[] };

/** One agent and model, with skills, on the tasks that its cohort shares. */
export type Contender = Identity & {
  quality: number;
  /** Mean cost of a task, over the same `costTasks` for all that have one; null is unknown, never free. */
  costUsd: number | null;
  costTasks: number;
  /** This one minus the best, paired by task; null for the best. */
  gap: Effect | null;
  measurablyWorse: boolean;
  /** No other contender is both as good and as cheap, and better at one. */
  pareto: boolean;
};

export type ModelComparison = {
  judge: string | null;
  sharedTasks: number;
  /** Best first. */
  contenders: Contender[];
  /** The cheapest that is not measurably worse than the best; null where none of those has a known cost. */
  recommended: Contender | null;
};

function solverOf(trials: Group<ScoredTrial>): Solver {
  const results = groupsOf(trials, taskKey).map((repeats): [string, TaskResult] => {
    const meanOf = (measure: Measure): number | null => meanMeasure(repeats, measure);
    const means = { goalCompletion: meanOf("goalCompletion"), instructionFollowing: meanOf("instructionFollowing") };
    return [taskKey(repeats[0]), { quality: overallOf(means) ?? 0, costUsd: meanOf("costUsd") }];
  });
  return { agent: trials[0].agent, model: trials[0].model, results: new Map(results) };
}

// A model joins a cohort only if it keeps half of the shared tasks, so one brief trial cannot shrink everyone's evidence.
export function cohortsOf<Result>(solvers: Solver<Result>[]): Cohort<Result>[] {
  const cohorts: Cohort<Result>[] = [];
  const widestFirst = solvers.toSorted(
    (a, b) => b.results.size - a.results.size || compareNames(a.agent, b.agent) || compareNames(a.model, b.model),
  );
  for (const solver of widestFirst) {
    const common = (cohort: Cohort<Result>): string[] => cohort.shared.filter((task) => solver.results.has(task));
    const home =
      cohorts.find((cohort) => common(cohort).length >= Math.max(MIN_TASKS, cohort.shared.length / 2)) ??
      cohorts.find((cohort) => cohort.solvers.length === 1 && common(cohort).length >= MIN_TASKS);
    if (home) Object.assign(home, { shared: common(home), solvers: [...home.solvers, solver] });
    else cohorts.push({ solvers: [solver], shared: [...solver.results.keys()] });
  }
  return cohorts.filter((cohort) => cohort.solvers.length > 1);
}

type Point = Pick<Contender, "quality" | "costUsd">;

function dominates(a: Point, b: Point): boolean {
  if (a.costUsd === null || b.costUsd === null) return false;
  return a.quality >= b.quality && a.costUsd <= b.costUsd && (a.quality > b.quality || a.costUsd < b.costUsd);
}

const cheaperFirst = (a: Point, b: Point): number => (a.costUsd ?? Number.MAX_VALUE) - (b.costUsd ?? Number.MAX_VALUE);

/** The tasks that costs are compared on. A model whose costs would halve them goes without, unless it is the only rival. */
function costedTasks({ solvers, shared }: Cohort): string[] {
  const [widest = [], ...others] = solvers
    .map(({ results }) => shared.filter((task) => results.get(task)?.costUsd != null))
    .filter((tasks) => tasks.length > 0)
    .sort((a, b) => b.length - a.length);
  const overlap = (tasks: string[], other: string[]): string[] => {
    const others = new Set(other);
    return tasks.filter((task) => others.has(task));
  };
  const [rival = widest, ...rest] = others.sort((a, b) => overlap(widest, b).length - overlap(widest, a).length);
  return rest.reduce(
    (tasks, other) => {
      const common = overlap(tasks, other);
      return common.length >= tasks.length / 2 ? common : tasks;
    },
    overlap(widest, rival),
  );
}

function compareCohort({ solvers, shared }: Cohort, judge: string | null): ModelComparison {
  const costed = costedTasks({ solvers, shared });
  const points = solvers
    .map(({ agent, model, results }) => {
      const onShared = shared.flatMap((task) => results.get(task) ?? []);
      const scores = onShared.map((result) => result.quality);
      const known = costed.flatMap((task) => results.get(task)?.costUsd ?? []);
      const costs = known.length === costed.length ? known : [];
      // Equal means can differ in their last bit, which would put the dearer of two equals on the front.
      const quality = Number((meanOfKnown(scores) ?? 0).toPrecision(12));
      return { agent, model, scores, quality, costUsd: meanOfKnown(costs), costTasks: costs.length };
    })
    .sort((a, b) => b.quality - a.quality || cheaperFirst(a, b));
  const best = points[0]?.scores ?? [];
  const contenders = points.map(({ scores, ...point }, rank): Contender => {
    const againstBest = scores.map((withSkill, task) => ({ withSkill, withoutSkill: best[task] ?? 0 }));
    const gap = rank === 0 ? null : effectOf(againstBest);
    const pareto = point.costUsd !== null && !points.some((other) => dominates(other, point));
    return { ...point, gap, measurablyWorse: gap?.verdict === "hurts", pareto };
  });
  const affordable = contenders.filter((contender) => !contender.measurablyWorse && contender.costUsd !== null);
  return { judge, sharedTasks: shared.length, contenders, recommended: affordable.sort(cheaperFirst)[0] ?? null };
}

/** Compares models, with skills, only among those that one judge scored on the same tasks. Largest comparison first. */
export function compareModels(trials: readonly ScoredTrial[]): ModelComparison[] {
  const withSkill = trials.filter(
    (trial) => trial.condition === "with_skill" && trial.error === null && trial.model !== null,
  );
  return groupsOf(withSkill, (trial) => trial.judge)
    .flatMap((judged) =>
      cohortsOf(groupsOf(judged, (trial) => [trial.agent, trial.model]).map(solverOf)).map((cohort) =>
        compareCohort(cohort, judged[0].judge),
      ),
    )
    .sort((a, b) => b.contenders.length - a.contenders.length || b.sharedTasks - a.sharedTasks);
}
