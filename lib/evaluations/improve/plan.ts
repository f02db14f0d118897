import { AppError } from "@/lib/common/errors";
import type { Task } from "@/lib/trials/task-record";
import { plannedTasks } from "../estimate";
import type { Settings } from "../settings";
import type { Prompt } from "../step-schemas";
import type { Subject } from "../subject";
import type { PromptPlan } from "../triggers/plan";
import type { Target } from "./schemas";

export const CANDIDATES = 3;
/** The second is only for when the first gives no winner. */
export const ROUNDS = 2;
export const TASKS_TO_IMPROVE = 12;
export const PROMPTS_TO_IMPROVE = 40;

/** Why runs of the skill failed, in an agent's words. */
export interface Reason {
  reason: string;
  count: number;
}

/** What an estimate and a report need of an improvement's plan. */
export interface Outline {
  target: Target;
  /** How many tasks or prompts it starts with. */
  cases: number;
  isGenerated: boolean;
  /** Each case will score 0 or 100. */
  isPassOrFail: boolean;
}

/** A suite is used whole. Without one it takes more tasks than a Skill Delta does. */
export function withTaskCount(settings: Settings, { suite }: Pick<Subject, "suite">): Settings {
  return suite ? settings : { ...settings, tasks: settings.tasks ?? TASKS_TO_IMPROVE };
}

/**
 * As many prompts that should load the skill as should not. With more of one kind, a description that claims
 * everything, or nothing, could win.
 */
export function balanced(prompts: Prompt[], skill: string): [Prompt[], Prompt[]] {
  const telling = prompts.filter(({ about = skill }) => about === skill);
  const own = [...new Map(telling.map((each) => [each.prompt, each])).values()];
  const [due, undue] = [true, false].map((loads) =>
    own.filter(({ expected }) => expected.includes(skill) === loads),
  ) as [Prompt[], Prompt[]];
  const size = Math.min(due.length, undue.length);
  if (size > 0) return [due.slice(0, size), undue.slice(0, size)];
  throw new AppError(
    "invalid",
    `No prompt says that ${skill} should ${due.length > 0 ? "not " : ""}load. A description is tested on both kinds.`,
  );
}

const isOneRun = ({ repeats, solvers }: Settings): boolean => repeats * solvers.length === 1;

export function outlineOfTasks(subject: Pick<Subject, "suite">, settings: Settings): Outline {
  const hasOneCriterion = ({ criteria }: Task): boolean => criteria.length === 1;
  return {
    target: "instructions",
    cases: plannedTasks(subject, settings),
    isGenerated: !subject.suite,
    isPassOrFail: isOneRun(settings) && !!subject.suite?.every(hasOneCriterion),
  };
}

export function outlineOfPrompts({ prompts, queries, count }: PromptPlan, skill: string, settings: Settings): Outline {
  const cases = prompts ? balanced(prompts, skill).flat().length : (queries?.[0]?.[1].length ?? count);
  return { target: "description", cases, isGenerated: !prompts, isPassOrFail: isOneRun(settings) };
}
