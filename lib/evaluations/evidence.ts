import type { ExecutionRecord } from "@/lib/runs/record";
import { editionOf, type Task } from "@/lib/trials/task-record";
import { parseTrial, type Trial } from "@/lib/trials/trial-record";
import { agentNamed } from "./agents/agent-name";
import { type Judgement, outputsOf, type Solve, type Step } from "./step-schemas";

export const SUCCESS_FROM = 80;

interface Labels {
  skill: string;
  version: string;
  secondJudge?: string | null;
}

/** What one skill's stored steps prove, finished or not. Publishing files it, and the report shows it. */
export function evidenceOf(steps: Step[], labels: Labels): { tasks: Task[]; trials: Trial[] } {
  const validated = outputsOf(steps, "validation");
  const tasks = validated.filter(({ reasons }) => reasons.length === 0).map(({ task }) => task);
  const named = new Map(
    validated.toReversed().map(({ task }) => [task.task, { title: task.title, edition: editionOf(task) }]),
  );
  return { tasks, trials: trialsOf(outputsOf(steps, "solve"), outputsOf(steps, "judgement"), named, labels) };
}

/** A trial for each judgement, and one for each solve that broke. Work that awaits its judge is no trial yet. */
export function trialsOf(
  solves: Solve[],
  judgements: Judgement[],
  tasks: Map<string, object>,
  { skill, version, secondJudge }: Labels,
): Trial[] {
  const bySolve = new Map<string, Judgement[]>();
  for (const each of judgements) bySolve.set(each.solve, [...(bySolve.get(each.solve) ?? []), each]);
  return solves.flatMap((solve) => {
    const { task, model, condition, skillUsed, inputTokens, outputTokens, durationMs, at } = solve;
    const { kind } = agentNamed(solve.solver);
    // Only Claude Code reports a cost. Any other is worked out from today's prices when it is shown.
    const costUsd = kind === "claude-code" ? solve.costUsd : null;
    const shared = {
      ...{ task, model, condition, skillUsed, inputTokens, outputTokens, costUsd, durationMs, at, version },
      skills: [skill],
      ...tasks.get(task),
      agent: kind === "builtin" ? "skillgauge" : kind,
      solve: solve.id,
    };
    if (solve.error) return [parseTrial({ ...shared, id: `${solve.id}-${Date.parse(at)}`, error: solve.error })];
    // Of judges with as many tasks, the one that came first gives the headline.
    const later = new Date(Date.parse(at) + 1).toISOString();
    return (bySolve.get(solve.id) ?? []).map(({ id, judge, verdicts, error }) =>
      parseTrial({ ...shared, id, judge, criteria: verdicts, error, at: judge === secondJudge ? later : at }),
    );
  });
}

export const runIdOf = (solve: string | null): string => `trial-${solve}`;

/** A with-skill trial is also a run of the skill. Only the first judge's counts, so that a solve logs once. */
export function sandboxRuns(trials: Trial[], judge: string): ExecutionRecord[] {
  return trials
    .filter((trial) => trial.condition === "with_skill" && !trial.error && trial.judge === judge)
    .map(
      ({
        solve,
        skills,
        goalCompletion,
        at,
        agent,
        model,
        version,
        inputTokens,
        outputTokens,
        costUsd,
        durationMs,
      }) => ({
        ...{ at, agent, model, version, inputTokens, outputTokens, costUsd, durationMs },
        id: runIdOf(solve),
        skill: skills[0] ?? "",
        source: "sandbox",
        // Weights such as 0.1 and 0.7 add up to a hair under what they should.
        success: goalCompletion === null ? null : goalCompletion >= SUCCESS_FROM - 1e-9,
      }),
    );
}
