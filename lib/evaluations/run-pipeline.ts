import { AppError } from "@/lib/common/errors";
import { plural } from "@/lib/common/text";
import type { Task } from "@/lib/trials/task-record";
import { programsOf } from "./agents/command";
import { type Context, inParallel, record } from "./context";
import { plannedTasks } from "./estimate";
import { faultUnlessOutage, Halt, type HaltReason, Outages } from "./halt";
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
import type { Step } from "./step-schemas";
import type { Subject } from "./subject";

export type Work = (context: Context) => Promise<void>;

export interface Pipeline extends Omit<Context, "subject" | "sandbox" | "meter" | "outages"> {
  subjects: Iterable<Subject> | AsyncIterable<Subject>;
  /** By earlier attempts: a budget covers them too. */
  spent: Spent;
  /** Folders that no solver may see. */
  hidden?: string[];
  /** What is done for each subject; by default, its Skill Delta is measured. */
  work?: Work;
  /** Files what a skill's stored steps prove. A local evaluation has nowhere to file it. */
  publish?(skill: string): Promise<void>;
}

export interface Ending {
  status: "done" | HaltReason;
  message: string | null;
  /** Steps that ended in an error, and skills that could not be evaluated. */
  brokenSteps: number;
  spent: Spent;
}

export async function tasksFor(context: Context): Promise<Task[]> {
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

async function evaluateAndRecord(context: Context, work: Work): Promise<void> {
  const stopped = await work(context).then(() => null, faultUnlessOutage);
  await record(context, "outcome", { stopped });
}

/** Counts what broke, to say how an evaluation that ran to its end went. */
function tally(): { add(step: Step): void; broken(): number; ending(): Pick<Ending, "status" | "message"> } {
  const seen = { errors: 0, stopped: 0, judged: 0, nothing: "Nothing was judged.", cause: "" };
  return {
    add({ stage, output }) {
      const { error, stopped } = output as { error?: string | null; stopped?: string | null };
      seen.errors += Number(!!error);
      seen.stopped += Number(!!stopped);
      seen.judged += Number((stage === "judgement" || stage === "choice") && !error);
      if (stage === "choice") seen.nothing = "Every run broke.";
      seen.cause ||= error ?? "";
    },
    broken: () => seen.errors + seen.stopped,
    ending() {
      if (seen.errors === 0) return { status: "done", message: null };
      if (seen.judged === 0) return { status: "failed", message: `${seen.nothing} ${seen.cause}` };
      const message = `Left out: ${plural(seen.errors, "step")} that broke. Resuming tries again. ${seen.cause}`;
      return { status: "done", message };
    },
  };
}

/** Evaluates each skill in turn, under one budget. A skill that cannot be evaluated does not stop the others. */
export async function runPipeline({
  subjects,
  spent,
  hidden,
  publish,
  work = evaluateSkill,
  ...given
}: Pipeline): Promise<Ending> {
  const { settings, prices, env, store, signal } = given;
  const sandbox = await openSandbox(settings, { env, programs: programsOf(agentsOf(settings)), hidden, signal });
  const meter = createMeter(settings, prices, spent, store.saveSpent);
  const steps = tally();
  const onStep = (step: Step): void => {
    if (step.stage === "turn") return;
    steps.add(step);
    given.onStep?.(step);
  };
  const shared = { ...given, sandbox, meter, onStep, outages: new Outages() };
  const ended = async (how: Pick<Ending, "status" | "message">): Promise<Ending> => {
    await store.saveSpent(meter.spent()).catch(() => {});
    return { ...how, brokenSteps: steps.broken(), spent: meter.spent() };
  };
  try {
    for await (const subject of subjects) {
      const [turn] = await Promise.allSettled([evaluateAndRecord({ ...shared, subject }, work)]);
      // Steps that finished before a halt are paid for, so they are published too.
      await publish?.(subject.id);
      if (turn.status === "rejected") throw turn.reason;
    }
    return await ended(steps.ending());
  } catch (error) {
    if (signal.aborted) return ended({ status: "cancelled", message: "Cancelled. Finished steps are kept." });
    if (error instanceof Halt) return ended({ status: error.reason, message: error.message });
    throw error;
  }
}
