import { z } from "zod";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { skillNameProblem } from "@/lib/common/skill-id";
import { recordType } from "@/lib/decoding/record-type";

export const SOURCES = ["mcp", "cli", "sandbox", "agent"] as const;
export const DECIDERS = ["agent", "check", "user", "judge"] as const;
export const WAYS_OF_ASKING = ["before", "after", "instruction", "never"] as const;

export type Decider = (typeof DECIDERS)[number];
export type WayOfAsking = (typeof WAYS_OF_ASKING)[number];

const LARGEST_COUNT = 10_000_000_000;
const TOO_LARGE = `is over ${LARGEST_COUNT.toLocaleString("en-US")}`;
const RATING_RULE = "must be a whole number from 1 to 5";

const label = z.string().max(200, "is longer than 200 characters");
export const amountSchema = z.number("must be a number").min(0, "cannot be negative").max(LARGEST_COUNT, TOO_LARGE);
export const tokensSchema = amountSchema.int("must be a whole number").nullish();

export const ratingSchema = z.number(RATING_RULE).int(RATING_RULE).min(1, RATING_RULE).max(5, RATING_RULE);

export const reasonSchema = z
  .string()
  .refine((text) => text.length <= limit("reasonChars") || [...text].length <= limit("reasonChars"), {
    error: () => `is over the limit of ${describeLimit("reasonChars", "characters")}`,
  });

export const executionSchema = z.object({
  id: label.nullish().describe("Unique within one key. Sending it again updates the run or adds nothing."),
  skill: z
    .string()
    .refine((text) => skillNameProblem(text) === null, { error: ({ input }) => skillNameProblem(String(input)) ?? "" })
    .describe("owner/name, plugin:name or a bare name."),
  success: z.boolean().nullable().describe("Null while the outcome is unknown."),
  source: z.enum(SOURCES, `must be one of ${SOURCES.join(", ")}`).nullish(),
  at: z.string().nullish().meta({ format: "date-time", description: "Now if absent; UTC without a zone." }),
  durationMs: amountSchema.nullish(),
  inputTokens: tokensSchema.describe("Cached tokens included, once."),
  outputTokens: tokensSchema,
  totalTokens: tokensSchema,
  costUsd: amountSchema.nullish(),
  model: label.nullish(),
  agent: label.nullish(),
  version: label.nullish(),
  deployment: label.nullish(),
  rating: ratingSchema.nullish(),
  reason: reasonSchema.nullish(),
  verified: z.boolean().nullish().describe("A check decided the outcome, not the agent."),
  machine: label.nullish().describe("The random id that `connect` made. Never a host's or a person's name."),
  invokedBy: z.enum(["user", "model"], "must be user or model").nullish(),
  inheritedTokens: tokensSchema.describe(
    "The part of the input that was there before the skill loaded. The score leaves it out.",
  ),
  decidedBy: z
    .enum(DECIDERS, `must be one of ${DECIDERS.join(", ")}`)
    .nullish()
    .describe("Who gave the outcome."),
  asked: z
    .enum(WAYS_OF_ASKING, `must be one of ${WAYS_OF_ASKING.join(", ")}`)
    .nullish()
    .describe("When the agent was asked for the outcome, if at all."),
  interrupted: z.boolean().nullish().describe("The user stopped the agent. That is not an outcome."),
});

export type ExecutionRecord = z.output<typeof executionSchema>;

export const executionRecords = recordType(executionSchema, {
  id: ["text", "run id", "execution id", "execution"],
  skill: ["text", "skill id", "skill name"],
  success: ["boolean", "succeeded", "passed", "pass", "outcome"],
  source: ["word"],
  at: ["time", "timestamp", "time", "date", "datetime", "started at", "created at", "at utc"],
  durationMs: ["measure"],
  inputTokens: ["count", "prompt tokens", "tokens in"],
  outputTokens: ["count", "completion tokens", "tokens out"],
  totalTokens: ["count", "tokens"],
  costUsd: ["decimal", "cost"],
  model: ["text"],
  agent: ["text"],
  version: ["text"],
  deployment: ["text"],
  rating: ["count", "stars"],
  reason: ["text"],
  verified: ["boolean"],
  machine: ["text"],
  invokedBy: ["word"],
  inheritedTokens: ["count"],
  decidedBy: ["word"],
  asked: ["word"],
  interrupted: ["boolean"],
});
