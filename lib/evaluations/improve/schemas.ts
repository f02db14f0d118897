import { z } from "zod";

export const TARGETS = ["instructions", "description"] as const;
/** Instructions are tested on tasks, and a description on prompts. */
export type Target = (typeof TARGETS)[number];

export const EVIDENCE_KINDS = ["criterion", "solve", "trigger", "finding", "reason"] as const;

const evidenceSchema = z.object({
  id: z.string(),
  kind: z.enum(EVIDENCE_KINDS),
  summary: z.string(),
  solve: z.string().optional().describe("The solve that shows it."),
});

const tokenCounts = z.object({ always: z.int(), onUse: z.int() });

const candidateSchema = z.object({
  number: z.int(),
  summary: z.string().describe("In the proposer's words."),
  answers: z.array(evidenceSchema),
  patch: z.string().nullable().describe("Of SKILL.md; null where the edit could not be made."),
  tokens: z.object({ before: tokenCounts, after: tokenCounts }).nullable(),
  refusals: z.array(z.string()).describe("Why it was never run."),
});

const effectSchema = z.object({
  cases: z.int().describe("The tasks or prompts that have a score on both sides."),
  before: z.number(),
  after: z.number(),
  gain: z.number().describe("In points."),
  interval: z.tuple([z.number(), z.number()]).describe("95%, paired."),
});

const sideSchema = z.object({ score: z.number(), solves: z.array(z.string()) });

export const proofSchema = z.object({
  candidate: z.int(),
  effect: effectSchema,
  pairs: z.array(z.object({ name: z.string(), before: sideSchema, after: sideSchema })),
  solverTokens: z.object({ before: z.number(), after: z.number() }).nullable().describe("For a task, on average."),
  copied: z.array(z.string()).describe("Passages that the edit shares with any task, rubric or prompt."),
});

export const editsSchema = z.object({ evidence: z.array(evidenceSchema), candidates: z.array(candidateSchema) });

export const selectionSchema = z.object({
  gains: z.array(z.object({ candidate: z.int(), gain: z.number() })),
  winner: z.int().nullable(),
});

export const reportedCandidateSchema = candidateSchema.extend({
  gain: z.number().nullable().describe("In points, on the cases that it was chosen by. It proves nothing."),
});

export type Evidence = z.output<typeof evidenceSchema>;
/** With what only the proposer reads. */
export type Clue = Omit<Evidence, "id"> & { detail?: object };
export type Candidate = z.output<typeof candidateSchema>;
export type Proof = z.output<typeof proofSchema>;
