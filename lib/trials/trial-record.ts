import { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import { storable } from "@/lib/common/text";
import { tokensOf } from "@/lib/common/tokens";
import { conditionNamed } from "@/lib/core/delta/condition";
import { CONDITIONS, type CriterionVerdict, rubricScore } from "@/lib/core/delta/trial";
import { isObject } from "@/lib/decoding/json";
import { recordType } from "@/lib/decoding/record-type";
import { amountSchema, tokensSchema } from "@/lib/runs/record";
import {
  fromCell,
  labelSchema,
  longTextSchema,
  MOST_CRITERIA,
  pairingNameSchema,
  readOne,
  rubricSchema,
  skillsSchema,
  unlessPlaceholder,
  weightSchema,
} from "./record-parts";

const LONGEST_NOTE = 4000;
const NO_ERROR = /^(false|no|0|null|none|nil|nan|n\/a|na|-)$/i;

/** Evidence and errors are a tool's output: cutting one short is better than losing its trial. */
const clipped = (text: string): string =>
  storable(text.length > LONGEST_NOTE ? `${text.slice(0, LONGEST_NOTE - 1)}…` : text);

function errorText(error: unknown): string | null {
  if (error == null || NO_ERROR.test(String(isObject(error) ? "object" : error))) return null;
  return clipped(typeof error === "string" ? error : JSON.stringify(error));
}

const points = z.number().min(0, "must be from 0 to 100").max(100, "must be from 0 to 100").nullish();
const name = pairingNameSchema(200).nullish();

const share = z
  .number("must be a number")
  .min(0, "must be from 0 to 1")
  .max(1, {
    error: ({ input }) =>
      Number(input) <= 100
        ? `must be from 0 to 1. For ${input} points in 100, send ${Number((Number(input) / 100).toPrecision(12))}, or send goalCompletion instead`
        : "must be from 0 to 1",
  });

const verdictSchema = z
  .object({
    rubric: rubricSchema,
    name: longTextSchema,
    weight: weightSchema,
    passed: z.boolean("must be true or false").nullish(),
    score: z.number().min(0, "must be from 0 to 1").max(1, "must be from 0 to 1").nullish(),
    evidence: z.string().overwrite(clipped).nullish(),
  })
  .refine((verdict) => verdict.passed != null || verdict.score != null, "needs passed or score");

const trialFields = z.object({
  id: labelSchema.nullish().describe("Unique within one key. Sending it again updates the trial or adds nothing."),
  task: pairingNameSchema(1000),
  title: textSchema(1000).nullish(),
  skills: skillsSchema,
  agent: name,
  model: name,
  judge: name,
  condition: z.preprocess(
    (text) => (typeof text === "string" && conditionNamed(text)) || text,
    z.enum(CONDITIONS, "must be with_skill or without_skill (or unprompted, or old_skill)"),
  ),
  reward: share.nullish().describe("A goal completion of 100 times this."),
  goalCompletion: points,
  instructionFollowing: points,
  criteria: z
    .preprocess(fromCell, z.array(verdictSchema, "must be a list of verdicts").max(MOST_CRITERIA).nullish())
    .optional(),
  error: z
    .preprocess(errorText, z.string().nullish())
    .optional()
    .describe("What broke. The trial is left out of every figure."),
  inputTokens: tokensSchema,
  outputTokens: tokensSchema,
  totalTokens: tokensSchema,
  costUsd: amountSchema.nullish(),
  durationMs: amountSchema.nullish(),
  domain: name,
  version: name.describe("The skill's newest version if absent."),
  solve: name.describe("Shared by the trials in which several judges scored the same work."),
  skillUsed: z.boolean().nullish(),
  at: z.string().nullish().meta({ format: "date-time" }),
  edition: name.describe("Names its task's wording and rubric. Only one edition of a task counts."),
});

export const trialSchema = trialFields.superRefine((trial, context) => {
  const { reward, goalCompletion, instructionFollowing, criteria, error } = trial;
  if (reward != null && goalCompletion != null && Math.abs(100 * reward - goalCompletion) > 0.51) {
    context.addIssue({
      code: "custom",
      path: ["reward"],
      message: `contradicts a goalCompletion of ${goalCompletion}`,
    });
  }
  if (
    (reward ?? goalCompletion ?? instructionFollowing ?? error) == null &&
    !criteria?.some(({ weight }) => weight > 0)
  ) {
    const message = "is missing: a trial needs a reward, goalCompletion, instructionFollowing, criteria or an error";
    context.addIssue({ code: "custom", path: ["reward"], message });
  }
});

type Written = z.output<typeof trialFields>;

/** A trial with its scores settled. It is itself a valid record. */
export type Trial = {
  [Field in Exclude<keyof Written, "reward" | "criteria" | "edition">]-?: Exclude<Written[Field], undefined>;
} & {
  criteria: CriterionVerdict[];
  /** Absent, not null, in a record that gives none: derived ids are digests of the record. */
  edition?: string | null;
};

const ABSENT = Object.fromEntries(Object.keys(trialFields.shape).map((field) => [field, null]));

const { reward: _reward, skills: _skills, ...KEPT_FIELDS } = ABSENT;

/** What a stored trial has where its record says nothing. */
export const ABSENT_TRIAL = { ...KEPT_FIELDS, criteria: [] } as unknown as Omit<Trial, "skills">;

function settled(written: Written): Trial {
  const { reward, edition, ...trial } = { ...ABSENT, ...written } as Required<Written>;
  const criteria = (written.criteria ?? []).map(({ rubric, name, weight, passed, score, evidence }) => ({
    rubric,
    name,
    weight,
    score: score ?? Number(passed),
    evidence: evidence || null,
  }));
  // 0.57 × 100 is 56.99999999999999.
  const rewarded = reward == null ? null : Number((100 * reward).toPrecision(14));
  return {
    ...(trial as Trial),
    agent: unlessPlaceholder(trial.agent),
    model: unlessPlaceholder(trial.model),
    judge: unlessPlaceholder(trial.judge),
    goalCompletion: trial.goalCompletion ?? rewarded ?? rubricScore(criteria, "goalCompletion"),
    instructionFollowing: trial.instructionFollowing ?? rubricScore(criteria, "instructionFollowing"),
    totalTokens: tokensOf(trial),
    criteria,
    ...(edition && { edition }),
  };
}

export const trialRecords = recordType(
  trialSchema,
  {
    id: ["text", "trial id"],
    task: ["text", "task id", "task name"],
    title: ["text"],
    skills: ["any", "skill", "skill id", "skill ids", "skill name"],
    agent: ["text"],
    model: ["text"],
    judge: ["text", "judge model"],
    condition: ["word", "configuration", "arm"],
    reward: ["decimal", "pass rate"],
    goalCompletion: ["decimal"],
    instructionFollowing: ["decimal"],
    criteria: ["any"],
    error: ["any"],
    inputTokens: ["count"],
    outputTokens: ["count"],
    totalTokens: ["count", "tokens"],
    costUsd: ["decimal", "cost"],
    durationMs: ["measure"],
    domain: ["text"],
    version: ["text"],
    solve: ["text"],
    skillUsed: ["boolean"],
    at: ["time", "timestamp", "date", "started at"],
    edition: ["text"],
  },
  settled,
);

export const parseTrial = (fields: Record<string, unknown>): Trial => readOne(trialRecords, fields);
