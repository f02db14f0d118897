import { z } from "zod";
import { DELTA_VERDICTS } from "@/lib/core/delta/interval";
import { intakeReplySchema, notesSchema } from "@/lib/decoding/intake-schema";

const name = z.string().nullable();
const change = z.object({ tasks: z.int(), withSkill: z.number(), withoutSkill: z.number(), delta: z.number() });
const effect = change.extend({ interval: z.tuple([z.number(), z.number()]), verdict: z.enum(DELTA_VERDICTS) });

export const figures = effect.extend({
  judge: name,
  trials: z.int(),
  joint: z.boolean().describe("Some trials had several skills."),
  saturated: z.boolean().describe("Both conditions pass 90."),
  moreTasks: z.int().nullable().describe("About how many more tasks would settle an unclear verdict."),
  goalCompletion: effect.nullable(),
  instructionFollowing: effect.nullable(),
  totalTokens: change.nullable(),
  durationMs: change.nullable(),
  costUsd: change.nullable(),
});

export const group = figures.extend({
  agent: name,
  model: name,
  skill: z.string().optional(),
  domain: name.optional(),
});
export const leftOut = z.object({
  errors: z.int(),
  unpaired: z.int(),
  unprompted: z.int(),
  oldSkill: z.int(),
  superseded: z.int().optional().describe("Trials of a task's other editions."),
  withdrawn: z.int().optional().describe("Trials of withdrawn tasks."),
});

export const deltasReplySchema = z.object({ groups: z.array(group), leftOut });

const contender = z.object({
  agent: name,
  model: name,
  quality: z.number(),
  costUsd: z.number().nullable(),
  costTasks: z.int(),
  gap: effect.nullable().describe("This model minus the best, paired by task."),
  measurablyWorse: z.boolean(),
  pareto: z.boolean(),
});

export const modelsReplySchema = z.object({
  models: z.array(group),
  comparisons: z.array(
    z.object({ judge: name, sharedTasks: z.int(), contenders: z.array(contender), recommended: contender.nullable() }),
  ),
  gains: z
    .array(
      z.object({
        judge: name,
        sharedTasks: z.int(),
        gainers: z.array(effect.extend({ agent: name, model: name })),
        lead: effect,
      }),
    )
    .describe("What skills add to each model, on shared tasks. `lead` is the first's gain minus the second's."),
  domains: z.array(figures.extend({ domain: name })),
  leftOut,
});

const counts = intakeReplySchema.omit({ rejected: true });

export const importReplySchema = counts.extend({
  tasks: counts,
  ignoredFields: notesSchema.shape.ignoredFields,
  skills: z.array(z.string()),
  files: z.array(z.object({ file: z.string(), format: z.string(), trials: z.int(), tasks: z.int() })),
  rejected: z.array(
    z.object({
      file: z.string(),
      index: z.int().optional(),
      line: z.int().optional(),
      place: z.string().optional(),
      field: z.string().nullish(),
      message: z.string(),
    }),
  ),
  warnings: z.array(z.object({ file: z.string(), message: z.string() })),
});

export type ImportReply = z.output<typeof importReplySchema>;
