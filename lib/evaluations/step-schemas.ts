import { z } from "zod";
import { CONDITIONS, RUBRICS } from "@/lib/core/delta/trial";
import { taskSchema } from "@/lib/trials/task-record";
import { editsSchema, proofSchema, selectionSchema } from "./improve/schemas";

export const NEED_CATEGORIES = ["tools", "runtimes", "credentials", "databases", "network", "outside_state"] as const;

const text = z.string().nullable();
const figure = z.number().nullable();

export const needSchema = z.object({
  category: z.enum(NEED_CATEGORIES),
  name: z.string().min(1).max(200).describe("For credentials, the environment variable."),
  purpose: z.string().max(1000).default(""),
  essential: z.boolean().default(true).describe("False if worthwhile tasks can do without it."),
  check: z.string().max(2000).nullish().describe("A shell command that exits 0 where it is present."),
  fixture: z.boolean().default(false).describe("True if input files can stand in for it."),
  setup: z.string().max(5000).nullish().describe("A shell script that provides it under $HOME, without root."),
});

export const intentSchema = z.object({
  source: z.enum(["quorum", "guidance"]),
  voters: z.int(),
  uses: z.array(z.object({ use: z.string(), votes: z.int(), kept: z.boolean() })),
});

export const environmentSchema = z.object({
  needs: z.array(needSchema.extend({ status: z.enum(["present", "fixture", "setup", "missing"]), advice: text })),
});

export const validationSchema = z.object({ task: taskSchema, reasons: z.array(z.string()).describe("Empty if kept.") });

export const workSchema = z.object({
  answer: z.string(),
  actions: z.array(z.object({ tool: z.string(), input: z.string(), output: z.string() })),
  files: z.array(z.object({ path: z.string(), change: z.enum(["added", "changed", "deleted"]), content: text })),
});

const verdictSchema = z.object({
  rubric: z.enum(RUBRICS),
  name: z.string(),
  weight: z.number(),
  score: z.number(),
  evidence: text,
});

export const solveSchema = z.object({
  id: z.string(),
  at: z.string(),
  task: z.string(),
  solver: z.string(),
  /** As the solver reported it, where it did. */
  model: text,
  condition: z.enum(CONDITIONS),
  repeat: z.int(),
  variant: z.string().optional().describe("The candidate edit that it had, in an improvement."),
  ended: z.enum([
    "finished",
    "failed",
    "cut_off",
    "out_of_time",
    "out_of_turns",
    "too_much_output",
    "too_much_disk",
    "too_many_processes",
  ]),
  skillUsed: z.boolean().nullable(),
  inputTokens: figure,
  outputTokens: figure,
  costUsd: figure,
  durationMs: figure,
  /** The verdicts of command criteria, each at its criterion's place. */
  checks: z.array(verdictSchema.nullable()),
  /** Left out of lists, being large. */
  work: workSchema.optional(),
  error: text,
});

export const judgementSchema = z.object({
  id: z.string(),
  solve: z.string(),
  judge: z.string(),
  verdicts: z.array(verdictSchema),
  error: text,
});

export const promptSchema = z.object({
  prompt: z.string(),
  expected: z.array(z.string()).describe("The skills that it should load; any one will do."),
  about: z.string().optional().describe("The one skill that its label speaks of, where it says nothing of the others."),
});

const promptsSchema = z.object({ prompts: z.array(promptSchema) });

export const choiceSchema = z.object({
  prompt: z.string(),
  solver: z.string(),
  repeat: z.int(),
  variant: z.string().optional(),
  fired: z.array(z.string()).nullable().describe("The skills that it loaded; null if it broke."),
  error: text,
});

const casesSchema = z.array(z.union([taskSchema, promptSchema]));

export const STEP_OUTPUTS = {
  proposal: z.object({ uses: z.array(z.string()), error: text }),
  intent: intentSchema,
  needs: z.object({ needs: z.array(needSchema) }),
  environment: environmentSchema,
  task: z.object({ task: taskSchema.nullable(), error: text }),
  validation: validationSchema.extend({ error: text }),
  /** One reply of a solve under way. It is JSON text, so that a database keeps it to the letter. */
  turn: z.object({ reply: z.string(), ms: z.number() }),
  solve: solveSchema,
  judgement: judgementSchema,
  /** The prompts that a model wrote or labelled for one skill. */
  draftPrompts: promptsSchema,
  prompts: promptsSchema,
  choice: choiceSchema,
  /** An improvement's cases, then each round's candidates and the choice among them, then the winner's test. */
  split: z.object({ learn: casesSchema, choose: casesSchema, test: casesSchema }),
  edits: editsSchema,
  selection: selectionSchema,
  proof: proofSchema,
  outcome: z.object({ stopped: text }),
};

export type Stage = keyof typeof STEP_OUTPUTS;
export type Output<S extends Stage> = z.output<(typeof STEP_OUTPUTS)[S]>;
export type Need = z.output<typeof needSchema>;
export type Work = z.output<typeof workSchema>;
export type Action = Work["actions"][number];
export type Prompt = z.output<typeof promptSchema>;
export type Choice = Output<"choice">;
export type Solve = Output<"solve">;
export type Judgement = Output<"judgement">;

export interface StepPlace {
  skill: string;
  stage: Stage;
  name: string;
}

export interface Step extends StepPlace {
  /** A digest of what the output depends on. */
  inputs: string;
  output: unknown;
}

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

export function outputsOf<S extends Stage>(steps: Step[], stage: S): Output<S>[] {
  const found = steps.filter((step) => step.stage === stage).sort((a, b) => inOrder(a.name, b.name));
  return found.map((step) => step.output as Output<S>);
}
