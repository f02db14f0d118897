import { z } from "zod";
import { groupsOf } from "@/lib/core/delta/trial";
import { outcomeOf } from "../report/progress";
import { type Progress, runSchema, type Standing } from "../report/report-schema";
import type { Settings } from "../settings";
import { outputsOf, type Prompt, type Step } from "../step-schemas";
import { labelRuns, promptRunSchema, triggerFigures, triggerFiguresSchema } from "./figures";
import { PROMPT_SOURCES, type TriggerOutline } from "./plan";

export const triggerReportSchema = runSchema.extend({
  kind: z.literal("triggers"),
  ...triggerFiguresSchema.shape,
  source: z.enum(PROMPT_SOURCES).describe("Of the prompts. Unless they came in a file, a model labelled them."),
  installed: z.int(),
  errors: z.int().describe("Runs that broke, and are in no figure."),
  bySkill: z.array(triggerFiguresSchema.extend({ skill: z.string() })),
  bySolver: z.array(triggerFiguresSchema.extend({ solver: z.string() })),
  prompts: z.array(promptRunSchema).describe("One for each prompt, solver and repeat."),
});
export type TriggerReport = z.output<typeof triggerReportSchema>;

export const promptsIn = (steps: Step[]): Prompt[] | undefined => outputsOf(steps, "prompts")[0]?.prompts;

export function triggerProgress(steps: Step[], outline: TriggerOutline, { repeats, solvers }: Settings): Progress[] {
  const count = (stage: Step["stage"]): number => steps.filter((step) => step.stage === stage).length;
  const settled = promptsIn(steps);
  const prompts = settled ? new Set(settled.map(({ prompt }) => prompt)).size : outline.planned;
  return [
    { stage: "Prompts", done: count("draftPrompts"), total: outline.source === "file" ? 0 : outline.tested.length },
    { stage: "Runs", done: count("choice"), total: prompts * repeats * solvers.length },
  ];
}

/** All that a trigger test's stored steps say, finished or not. */
export function triggerResults(
  steps: Step[],
  outline: TriggerOutline,
  settings: Settings,
): Omit<TriggerReport, keyof Standing> {
  const { tested, source, installed } = outline;
  const choices = outputsOf(steps, "choice");
  const runs = labelRuns(promptsIn(steps) ?? [], choices, tested);
  const concerning = (skill: string): typeof runs =>
    runs.filter(({ expected, fired }) => expected.includes(skill) || fired?.includes(skill));
  return {
    kind: "triggers",
    skills: [],
    progress: triggerProgress(steps, outline, settings),
    ...outcomeOf(steps),
    ...triggerFigures(runs, tested),
    source,
    installed,
    errors: choices.filter(({ error }) => error).length,
    bySkill: tested.toSorted().map((skill) => ({ skill, ...triggerFigures(concerning(skill), [skill]) })),
    bySolver: groupsOf(runs, ({ solver }) => solver).map((own) => ({
      solver: own[0].solver,
      ...triggerFigures(own, tested),
    })),
    prompts: runs,
  };
}
