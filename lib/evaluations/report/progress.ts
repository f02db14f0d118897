import { judgesOf, type Settings, solvesPerTask } from "../settings";
import { type Output, outputsOf, type Stage, type Step } from "../step-schemas";
import type { Progress, SkillReport } from "./report-schema";

export interface Plan {
  id: string;
  digest: string;
  /** How many tasks it starts with. */
  tasks: number;
  generated: boolean;
  held?: boolean;
}

/** Totals shrink as tasks are dropped and solves break. `steps` are one skill's. */
export function progressOf(steps: Step[], { tasks, generated }: Plan, settings: Settings): SkillReport["progress"] {
  const count = <S extends Stage>(stage: S, which: (output: Output<S>) => unknown = () => true): number =>
    steps.filter((step) => step.stage === stage && which(step.output as Output<S>)).length;
  const written = tasks - count("task", (draft) => draft.error);
  const solves = (written - count("validation", ({ reasons }) => reasons.length)) * solvesPerTask(settings);
  const judgements = (solves - count("solve", (solve) => solve.error)) * judgesOf(settings).length;
  return [
    { stage: "Intent", done: count("intent"), total: Number(generated) },
    { stage: "Environment", done: count("environment"), total: Number(generated) },
    { stage: "Tasks", done: count("task"), total: generated ? tasks : 0 },
    { stage: "Validation", done: count("validation"), total: written },
    { stage: "Solve", done: count("solve"), total: solves },
    { stage: "Judge", done: count("judgement"), total: judgements },
  ];
}

/** Whether the steps are all there, why not, and what broke on the way. */
export function outcomeOf(steps: Step[]): { finished: boolean; stopped: string | null; faults: string[] } {
  const [outcome] = outputsOf(steps, "outcome");
  const faults = steps.flatMap(({ output }) => (output as { error?: string | null }).error ?? []);
  return { finished: outcome !== undefined, stopped: outcome?.stopped ?? null, faults: [...new Set(faults)] };
}

export function describeProgress(progress: Progress[]): string {
  const begun = progress.filter(({ done }) => done > 0);
  const open = begun.filter(({ done, total }) => done < total);
  const shown = open.length > 0 ? open : begun.slice(-1);
  return shown.map(({ stage, done, total }) => `${stage.toLowerCase()} ${done}/${total}`).join(", ") || "waiting";
}
