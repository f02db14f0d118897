import { AppError } from "@/lib/common/errors";
import type { Task } from "@/lib/trials/task-record";
import { agentNamed } from "./agents/agent-name";
import { PRESETS } from "./agents/command";
import { type Context, inParallel, record } from "./context";
import { plannedTasks } from "./estimate";
import { faultOf, Halt, type HaltReason } from "./halt";
import { createMeter, type Spent } from "./meter";
import { agentsOf } from "./resolve-settings";
import { openSandbox } from "./sandbox/sandbox";
import { conditionsOf, judgesOf, type Settings } from "./settings";
import { prepareEnvironment } from "./stages/environment";
import { inferIntent } from "./stages/intent";
import { judge } from "./stages/judge";
import { type Assignment, solve } from "./stages/solve";
import { generateTasks } from "./stages/tasks";
import { validateTasks } from "./stages/validation";
import type { Subject } from "./subject";

export interface Pipeline extends Omit<Context, "subject" | "sandbox" | "meter"> {
  subjects: Iterable<Subject> | AsyncIterable<Subject>;
  /** By earlier attempts: a budget covers them too. */
  spent: Spent;
  /** Folders that no solver may see. */
  hidden?: string[];
  /** Files what a skill's stored steps prove. A local evaluation has nowhere to file it. */
  publish?(skill: string): Promise<void>;
}

export interface Ending {
  status: "done" | HaltReason;
  message: string | null;
  spent: Spent;
}

async function tasksFor(context: Context): Promise<Task[]> {
  const { subject, settings } = context;
  if (subject.suite) return subject.suite.slice(0, plannedTasks(subject, settings));
  const uses = await inferIntent(context);
  return generateTasks(context, uses, await prepareEnvironment(context, uses));
}

/** A pair's solves lie side by side, so that stopping early leaves whole pairs. */
function assignmentsOf(tasks: Task[], settings: Settings): Assignment[] {
  return Array.from({ length: settings.repeats }, (_, index) => index + 1).flatMap((repeat) =>
    tasks.flatMap((task) =>
      settings.solvers.flatMap((solver) =>
        conditionsOf(settings).map((condition) => ({ task, solver, condition, repeat })),
      ),
    ),
  );
}

async function evaluateSkill(context: Context): Promise<void> {
  const tasks = await validateTasks(context, await tasksFor(context));
  if (tasks.length === 0) throw new AppError("invalid", "No task passed validation, so nothing was solved.");
  await inParallel(context, assignmentsOf(tasks, context.settings), async (assignment) => {
    const solved = await solve(context, assignment);
    for (const name of solved.error ? [] : judgesOf(context.settings))
      await judge(context, name, assignment.task, solved);
  });
}

async function evaluateAndRecord(context: Context): Promise<void> {
  const stopped = await evaluateSkill(context).then(() => null, faultOf);
  await record(context, "outcome", { stopped });
}

/** Evaluates each skill in turn, under one budget. A skill that cannot be evaluated does not stop the others. */
export async function runPipeline({ subjects, spent, hidden, publish, ...given }: Pipeline): Promise<Ending> {
  const { settings, prices, env, store, signal } = given;
  const programs = new Set(agentsOf(settings).flatMap((name) => PRESETS[agentNamed(name).kind]?.program ?? []));
  const sandbox = await openSandbox(settings, { env, programs: [...programs], hidden, signal });
  const meter = createMeter(settings, prices, spent, store.saveSpent);
  try {
    for await (const subject of subjects) {
      const [turn] = await Promise.allSettled([evaluateAndRecord({ ...given, subject, sandbox, meter })]);
      // Steps that finished before a halt are paid for, so they are published too.
      await publish?.(subject.id);
      if (turn.status === "rejected") throw turn.reason;
    }
    return { status: "done", message: null, spent: meter.spent() };
  } catch (error) {
    if (signal.aborted)
      return { status: "cancelled", message: "Cancelled. Finished steps are kept.", spent: meter.spent() };
    if (error instanceof Halt) return { status: error.reason, message: error.message, spent: meter.spent() };
    throw error;
  }
}
