import { z } from "zod";
import { EVALUATION_KINDS, EVALUATION_STATUSES } from "@/db/schema/evaluations";
import type { CriterionComparison } from "@/lib/core/delta/criteria";
import { figures, group, leftOut } from "@/lib/trials/reply-schemas";
import type { Trial } from "@/lib/trials/trial-record";
import { estimateSchema } from "../estimate";
import { spentSchema } from "../meter";
import { requestedSettingsSchema } from "../settings";
import { environmentSchema, intentSchema, solveSchema, validationSchema } from "../step-schemas";
import { agreementSchema, pickUpSchema } from "./agreement";

export const STAGE_NAMES = ["Intent", "Environment", "Tasks", "Validation", "Solve", "Judge"] as const;

const progressSchema = z.object({
  stage: z.enum(STAGE_NAMES),
  done: z.int(),
  total: z.int().describe("0 if skipped."),
});

export const skillReportSchema = z.object({
  id: z.string(),
  version: z.string(),
  finished: z.boolean(),
  stopped: z.string().nullable().describe("Why it could not be evaluated."),
  held: z.boolean().describe("Its trials count for nothing until a curator accepts its suite."),
  progress: z.array(progressSchema),
  delta: z.number().nullable().describe("Under the first judge; null under 3 tasks."),
  figures: figures.nullable(),
  models: z.array(group),
  leftOut,
  criteria: z.array(z.custom<CriterionComparison>()).describe("Each criterion with and without the skill."),
  pickUp: z.array(pickUpSchema),
  agreement: agreementSchema.nullable(),
  intent: intentSchema.nullable(),
  environment: environmentSchema.nullable(),
  tasks: z.array(validationSchema),
  faults: z.array(z.string()).describe("What broke, each cause once."),
  solves: z.array(solveSchema),
  trials: z.array(z.custom<Trial>()).describe("As POST /trials takes them."),
});

export const reportSchema = z.object({
  id: z.int().nullable().describe("Null without a server."),
  kind: z.enum(EVALUATION_KINDS).describe("Only a delta has `skills`. The other kinds add fields of their own."),
  status: z.enum(EVALUATION_STATUSES),
  message: z.string().nullable(),
  brokenSteps: z.int().describe("Steps that had an error when it last ended. Resuming tries them again."),
  withdrawn: z.boolean().describe("A curator has taken its trials and runs out of every figure."),
  settings: requestedSettingsSchema.extend({ generator: z.string(), judge: z.string() }),
  cautions: z.array(z.string()),
  estimate: estimateSchema,
  spent: spentSchema,
  skills: z.array(skillReportSchema),
});

/** What a trigger test and an improvement both report. */
export const runSchema = reportSchema.extend({
  progress: z.array(progressSchema.extend({ stage: z.string() })),
  finished: z.boolean(),
  stopped: z.string().nullable().describe("Why it could not go on."),
  faults: z.array(z.string()).describe("What broke, each cause once."),
});

export type Progress = z.output<typeof runSchema>["progress"][number];
/** How a run of any kind stands. */
export type Standing = Omit<Report, "kind" | "skills">;
export type SkillReport = z.output<typeof skillReportSchema>;
export type Report = z.output<typeof reportSchema> & { kind: "delta" };

export const KIND_WORDS = { delta: "Evaluation", triggers: "Trigger test", improvement: "Improvement" };

export const isActive = (status: Report["status"]): boolean => status === "queued" || status === "running";
