import { z } from "zod";
import { groupBy } from "@/lib/common/group-by";
import { compareNames, groupsOf, meanOfKnown } from "@/lib/core/delta/trial";
import { wilsonInterval } from "@/lib/core/score/wilson";
import { type Choice, choiceSchema, type Prompt, promptSchema } from "../step-schemas";

export const RUN_OUTCOMES = ["error", "missed", "wrong", "right"] as const;

export const promptRunSchema = promptSchema.extend({
  ...choiceSchema.pick({ solver: true, repeat: true, fired: true, error: true }).shape,
  outcome: z
    .enum(RUN_OUTCOMES)
    .describe("missed: no expected skill loaded. wrong: one under test loaded uncalled for."),
});
export type PromptRun = z.output<typeof promptRunSchema>;

const interval = z.tuple([z.number(), z.number()]).nullable().describe("Wilson's 95%, with the prompts as the sample.");

export const triggerFiguresSchema = z.object({
  recall: z.number().nullable().describe("How often a prompt that should load a skill did; null with no such prompt."),
  recallInterval: interval,
  recallPrompts: z.int(),
  precision: z.number().nullable().describe("The share of loads that were expected; null if nothing loaded."),
  precisionInterval: interval,
  precisionPrompts: z.int(),
  instead: z.array(z.object({ skill: z.string(), runs: z.int() })).describe("What fired where a skill was missed."),
});
export type TriggerFigures = z.output<typeof triggerFiguresSchema>;

type Sound = Prompt & { fired: string[] };

/** Null where no skill of `tested` was due, as when another that would do as well was loaded. */
function wasFound({ expected, fired }: Sound, tested: Set<string>): boolean | null {
  const found = expected.filter((name) => fired.includes(name));
  if (found.some((name) => tested.has(name))) return true;
  return found.length === 0 && expected.some((name) => tested.has(name)) ? false : null;
}

/** For each load of a skill under test that the label speaks of, whether it was expected. */
function loadsOf({ expected, about, fired }: Sound, tested: Set<string>): boolean[] {
  return fired.filter((name) => tested.has(name) && (about ?? name) === name).map((name) => expected.includes(name));
}

function outcomeOf(prompt: Prompt, fired: string[] | null, tested: Set<string>): PromptRun["outcome"] {
  if (!fired) return "error";
  if (wasFound({ ...prompt, fired }, tested) === false) return "missed";
  return loadsOf({ ...prompt, fired }, tested).includes(false) ? "wrong" : "right";
}

/** Each run beside its prompt's label, in the prompts' order. */
export function labelRuns(prompts: Prompt[], choices: Choice[], tested: string[]): PromptRun[] {
  const ordered = choices.toSorted((a, b) => compareNames(a.solver, b.solver) || a.repeat - b.repeat);
  const byPrompt = groupBy(ordered, ({ prompt }) => prompt);
  const names = new Set(tested);
  return prompts.flatMap((prompt) =>
    (byPrompt.get(prompt.prompt) ?? []).map(({ solver, repeat, fired, error }) => {
      return { ...prompt, fired, outcome: outcomeOf(prompt, fired, names), solver, repeat, error };
    }),
  );
}

/** Runs of one prompt are alike, so repeats and solvers do not narrow an interval. Runs that broke count nowhere. */
export function triggerFigures(runs: PromptRun[], skills: string[]): TriggerFigures {
  const tested = new Set(skills);
  const sound = runs.filter((run): run is PromptRun & Sound => run.fired !== null);
  const byPrompt = groupsOf(sound, ({ prompt, about }) => [prompt, about]);
  const share = (flags: (boolean | null)[]): number | null =>
    meanOfKnown(flags.map((flag) => (flag === null ? null : Number(flag))));
  const found = byPrompt.flatMap((group) => share(group.map((run) => wasFound(run, tested))) ?? []);
  const loads = byPrompt
    .map((group) => group.flatMap((run) => loadsOf(run, tested)))
    .filter(({ length }) => length > 0);
  const [recall, precision] = [meanOfKnown(found), share(loads.flat())];
  const rivals = sound.flatMap((run) => (wasFound(run, tested) === false ? run.fired : []));
  return {
    recall,
    recallInterval: recall === null ? null : wilsonInterval(recall, found.length),
    recallPrompts: found.length,
    precision,
    precisionInterval: precision === null ? null : wilsonInterval(precision, loads.length),
    precisionPrompts: loads.length,
    instead: groupsOf(rivals, (name) => name)
      .map((same) => ({ skill: same[0], runs: same.length }))
      .sort((a, b) => b.runs - a.runs || compareNames(a.skill, b.skill)),
  };
}
