import { z } from "zod";
import { qualitySchema } from "@/lib/catalog/skill-quality";
import { daySchema, flagSchema, textSchema } from "@/lib/common/parse";
import { SOURCES } from "@/lib/runs/record";
import { SORTS } from "./sorts";

const whole = (min: number, max: number): z.ZodCoercedNumber => {
  const rule = `must be a whole number from ${min} to ${max.toLocaleString("en-US")}`;
  return z.coerce.number(rule).int(rule).min(min, rule).max(max, rule);
};

export const runFilterSchema = z.object({
  model: textSchema(200).optional(),
  source: z.enum(SOURCES, `must be one of ${SOURCES.join(", ")}`).optional(),
  version: textSchema(200).optional(),
});

export const viewSchema = runFilterSchema.extend({
  asOf: daySchema.optional().describe("YYYY-MM-DD; today in UTC if absent."),
});
export type View = z.output<typeof viewSchema>;

export const rankingQuerySchema = viewSchema.extend({
  sort: z.enum(SORTS, `must be one of ${SORTS.join(", ")}`).default("default"),
  q: z.string().trim().max(500, "is longer than 500 characters").optional(),
  minRuns: whole(0, 1e9).default(0),
  blocked: flagSchema.default(false).describe("Adds hard-blocked skills."),
});
export type RankingQuery = z.output<typeof rankingQuerySchema>;

export const listQuerySchema = rankingQuerySchema.extend({
  limit: whole(1, 1000).default(50),
  offset: whole(0, 1e9).default(0),
});
export type ListQuery = z.output<typeof listQuerySchema>;

const figure = z.number().nullable();
const interval = z.tuple([z.number(), z.number()]).nullable();

const results = z.object({
  executionScore: z.int().nullable(),
  executionSampleSize: z.int(),
  successRate: figure,
  avgRating: figure,
  ratingCount: z.int(),
  avgTokens: figure,
});

export const skillSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  ...results.shape,
  provisional: z.boolean(),
  interval: interval.describe("The score's 95% interval, in points."),
  uses: z.int().describe("Trusted runs in the window, whatever their outcome."),
  machines: z.int().describe("How many different machines its uses name."),
  lastUsedAt: z.string().nullable().describe("The time of its last use in the window."),
  quality: qualitySchema.nullable(),
  blocked: z.boolean().describe("Safety or executability is 0, or was, and what came since waits for a curator."),
  review: z
    .enum(["blocked", "waiting"])
    .nullable()
    .describe("A curator has blocked its newest version, or has yet to approve it. No deployment serves that version."),
  delta: figure,
  deltaInterval: interval,
  deltaVerdict: z.enum(["helps", "hurts", "no_clear_effect", "not_enough_evidence"]).nullable(),
  deltaTasks: z.int(),
  deltaJoint: z.boolean().describe("Its trials had other skills too."),
  blend: z.number().describe("Its value in the default order, before relevance."),
  relevance: z.number().optional(),
});
export type Skill = z.infer<typeof skillSchema>;

export const leaderboardSchema = z.object({
  asOf: z.string(),
  globalP90: z.int().nullable(),
  medianScore: z.number().describe("Stands in for a skill with under 10 runs in the default order."),
  total: z.int(),
  skills: z.array(skillSchema),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

const term = z.object({ value: z.number(), points: z.number(), possible: z.int(), neutral: z.boolean() });

export const breakdownSchema = z.object({
  successRate: term,
  normalizedAgentRating: term,
  tokenEfficiency: term,
  unrounded: z.number(),
  globalP90: z.int().nullable(),
  passes: z.int(),
});
export type Breakdown = z.infer<typeof breakdownSchema>;

export const usesByDaySchema = z
  .array(z.object({ day: z.string(), uses: z.int(), byUser: z.int(), byModel: z.int() }))
  .describe("The window's days that have uses, and how many of those the user or the model invoked.");

export const historyQuerySchema = runFilterSchema.extend({ from: daySchema.optional(), to: daySchema.optional() });
export const historySchema = z.object({
  days: z.array(z.object({ day: z.string(), ...results.shape, globalP90: z.int().nullable() })),
});
export type History = z.infer<typeof historySchema>;
