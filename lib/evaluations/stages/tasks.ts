import { z } from "zod";
import { digestOf } from "@/lib/common/digest";
import { RUBRICS } from "@/lib/core/delta/trial";
import { idPart } from "@/lib/decoding/skills/skill-names";
import { parseTask, type Task } from "@/lib/trials/task-record";
import { ask } from "../agents/models";
import { type Context, inParallel, once } from "../context";
import { plannedTasks } from "../estimate";
import { faultUnlessOutage } from "../halt";
import { skillForModel } from "../subject";
import type { Environment } from "./environment";

const criterion = z.object({
  name: z.string().min(1).max(500).describe("One thing that the work does or does not do."),
  description: z.string().max(2000).nullish(),
  weight: z.number().positive().max(100),
  command: z.string().max(4000).nullish().describe("A shell command, run on the finished work, that exits 0 if met."),
});
const rubric = z.array(criterion).min(1).max(15);

const draftSchema = z.object({
  title: z.string().min(1).max(200),
  prompt: z.string().min(1).max(10_000),
  files: z
    .array(z.object({ path: z.string().min(1).max(200), content: z.string() }))
    .max(30)
    .default([]),
  goalCompletion: rubric,
  instructionFollowing: rubric,
});

const SYSTEM = `You write one evaluation task for an agent skill, for the given use. It will be solved twice, with and without the skill, by an agent that sees only the prompt and the input files.
- prompt: what a real person would ask, with all that is needed to do the job and the names of any files to produce. It never mentions the skill, its methods or the rubrics.
- files: small, realistic text inputs at relative paths. Include a stand-in for each need whose status is "fixture", and rely on none that is "missing".
- goalCompletion: weighted criteria for whether the result is there and correct. State the expected values.
- instructionFollowing: weighted criteria for what the skill prescribes and the prompt does not: libraries, conventions, steps, things to avoid. Describe the behaviour itself, never "uses the skill".
A judge decides each criterion from the files, the commands run and the final reply. Give a command only where one decides it exactly. Make the task hard enough for a capable agent to slip.`;

const ANGLES = ["a typical case", "untidy input", "an edge case", "a change to existing work", "several steps"];

function taskOf(draft: z.output<typeof draftSchema>, skill: string, setup: string): Task {
  const { title, prompt, files } = draft;
  const criteria = RUBRICS.flatMap((name) => draft[name].map((each) => ({ ...each, rubric: name })));
  const filled = criteria.map((each) => ({
    ...each,
    description: each.description || null,
    command: each.command || null,
  }));
  // Trials pair by name, so two different tasks must never share one.
  const name = `${idPart(title).slice(0, 60) || "task"}-${digestOf([prompt, files, filled]).slice(0, 8)}`;
  return parseTask({ task: name, skills: [skill], title, prompt, files, criteria: filled, setup: setup || null });
}

/** Stage 3: tasks with their input files and two rubrics, spread over the uses. One call each. */
export async function generateTasks(context: Context, uses: string[], environment: Environment): Promise<Task[]> {
  const { subject, settings } = context;
  const needs = environment.needs.map(({ category, name, status }) => ({ category, name, status }));
  const scripts = environment.needs.flatMap((need) => (need.status === "setup" ? [`(\n${need.setup}\n)`] : []));
  const briefs = Array.from({ length: plannedTasks(subject, settings) }, (_, index) => ({
    number: index + 1,
    use: uses[index % uses.length],
    angle: ANGLES[Math.floor(index / uses.length) % ANGLES.length],
    needs,
  }));
  const drafts = await inParallel(context, briefs, (brief) =>
    once(context, { stage: "task", name: String(brief.number), dependsOn: [settings.generator, brief] }, async () => {
      try {
        const draft = await ask(context, settings.generator, draftSchema, SYSTEM, {
          skill: skillForModel(subject),
          ...brief,
        });
        return { task: taskOf(draft, subject.id, scripts.join(" &&\n")), error: null };
      } catch (error) {
        return { task: null, error: faultUnlessOutage(error) };
      }
    }),
  );
  return drafts.flatMap((draft) => draft.task ?? []);
}
