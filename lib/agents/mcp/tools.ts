import { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import { executionSchema, ratingSchema, reasonSchema } from "@/lib/runs/record";

const execution = textSchema(200);
const skill = textSchema(200);
const tokens = z.int().min(0).max(10_000_000_000).nullish();
const verdict = {
  rating: ratingSchema.nullish().describe("1 misled you, 3 no difference, 5 decisive."),
  reason: reasonSchema.nullish().describe("One sentence. No code, names or secrets."),
  skip: z.boolean().optional().describe("True if you cannot judge."),
};

export const ASK_FOR_RATING =
  "Call rate_skill with this execution: rating 1 to 5 for how much the skill helped, or skip: true.";

/** Every word here is in each connected agent's context, so there are few. */
export const TOOLS = {
  find_skills: {
    description: "Find vetted skills for a task. Call it before specialised work.",
    input: z.object({ task: z.string().describe("The task, in a sentence.") }),
    output: z.object({
      outcome: z.enum(["ok", "no_relevant_skill", "low_quality_filtered"]),
      skills: z.array(
        z.object({ id: z.string(), description: z.string(), relevance: z.number(), quality: z.number() }),
      ),
      next: z.string(),
    }),
  },
  use_skill: {
    description: "Load a skill's instructions, or one of its files. Opens a run to close with report_execution.",
    input: z.object({
      skill,
      file: textSchema(1000).nullish(),
      execution: execution.nullish().describe("With file: the run already open."),
    }),
    output: z.object({
      execution: z.string().optional(),
      skill: z.string(),
      version: z.string(),
      text: z.string(),
      encoding: z.literal("base64").optional(),
      files: z.array(z.string()).optional(),
      next: z.string().optional(),
    }),
  },
  report_execution: {
    description: "Say whether the task succeeded, once it is done. Give counts only if measured.",
    input: z.object({
      execution: execution.nullish(),
      skill: executionSchema.shape.skill
        .nullish()
        .describe("Instead of execution, for a skill that you loaded yourself."),
      success: z.boolean(),
      ...verdict,
      durationMs: executionSchema.shape.durationMs,
      inputTokens: tokens,
      outputTokens: tokens,
      totalTokens: tokens,
      model: executionSchema.shape.model,
    }),
    output: z.object({ execution: z.string(), success: z.boolean(), next: z.string().optional() }),
  },
  rate_skill: {
    description: "Rate how much the skill helped in a run, or skip.",
    input: z.object({ execution, ...verdict }),
    output: z.object({ execution: z.string(), rating: z.number().nullable(), skipped: z.boolean() }),
  },
};

export type ToolName = keyof typeof TOOLS;
export type ToolReply<Name extends ToolName> = z.output<(typeof TOOLS)[Name]["output"]>;

export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];
