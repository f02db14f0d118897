import { z } from "zod";
import { digestOf } from "@/lib/common/digest";
import { isAppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import type { Task } from "@/lib/trials/task-record";
import { ask } from "../agents/models";
import { type Context, inParallel, once } from "../context";
import { faultOf, faultUnlessOutage } from "../halt";
import { succeeded } from "../sandbox/sandbox";
import { mainText } from "../subject";
import { leaksOf } from "./overlap";
import { inputsForModel, prepareWorkspace } from "./prepare";

const reviewSchema = z.object({
  reason: z.string().max(2000).describe("One or two sentences."),
  runnable: z.boolean(),
  ambiguous: z.boolean(),
  leaksRubric: z.boolean(),
});

const SYSTEM = `You review an evaluation task before it is used. An agent with a Linux shell will see only the prompt and the input files, and be scored on the criteria.
- runnable: false if it needs an input, a person or a system that it will not have.
- ambiguous: true if reasonable readings of the prompt would fail the goalCompletion criteria.
- leaksRubric: true if the prompt or the files give away the expected answer, or tell the agent to do what the instructionFollowing criteria look for. Saying what is wanted is no leak.`;

/** Sets the task up as a trial would, and has the shell parse its command criteria. */
function whyItCannotRun(context: Context, task: Task): Promise<string[]> {
  return context.sandbox.withWorkspace(async (workspace) => {
    if (!task.criteria.some(({ weight }) => weight > 0)) return ["It has no criterion to score."];
    try {
      await prepareWorkspace(workspace, task, context.settings);
    } catch (error) {
      // A sandbox that does not start says nothing about the task.
      if (isAppError(error) && error.kind === "unavailable") throw error;
      return [`It cannot run. ${faultOf(error)}`];
    }
    for (const { name, command } of task.criteria) {
      if (command && !succeeded(await workspace.shell('"$0" -n', { input: command })))
        return [`It cannot run. The command of ${quote(name)} is not valid shell.`];
    }
    return [];
  });
}

async function review(context: Context, task: Task): Promise<string[]> {
  const { generator, allowNetwork, passEnv } = context.settings;
  const { prompt, criteria, setup } = task;
  const data = { prompt, files: inputsForModel(task), criteria, setup, network: allowNetwork, credentials: passEnv };
  const { runnable, ambiguous, leaksRubric, reason } = await ask(context, generator, reviewSchema, SYSTEM, data);
  const faults = [!runnable && "cannot run", ambiguous && "is ambiguous", leaksRubric && "leaks its rubric"].filter(
    Boolean,
  );
  return faults.length > 0 ? [`It ${faults.join(" and ")}: ${reason}`] : [];
}

/** Stage 4: the tasks worth solving. The checks that cost nothing come first. */
export async function validateTasks(context: Context, tasks: Task[]): Promise<Task[]> {
  const { subject, settings } = context;
  const skill = { name: subject.name, text: mainText(subject) };
  const contents = tasks.map(({ prompt, files }) => digestOf([prompt, files]));
  const checked = await inParallel(context, tasks, async (task, index) => {
    const isRepeat =
      contents.indexOf(contents[index] ?? "") < index || tasks.findIndex((each) => each.task === task.task) < index;
    const plain = isRepeat
      ? ["It repeats an earlier task."]
      : [...leaksOf(task, skill), ...(await whyItCannotRun(context, task))];
    const dependsOn = [settings.generator, settings.allowNetwork, settings.passEnv, task, plain];
    return once(context, { stage: "validation", name: String(index + 1), dependsOn }, async () => {
      try {
        return { task, reasons: plain.length > 0 ? plain : await review(context, task), error: null };
      } catch (error) {
        const fault = faultUnlessOutage(error);
        return { task, reasons: [`It could not be reviewed. ${fault}`], error: fault };
      }
    });
  });
  return checked.filter(({ reasons }) => reasons.length === 0).map(({ task }) => task);
}
