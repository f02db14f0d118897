import { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import {
  ENFORCEMENTS,
  FEED_MODES,
  LARGEST_ROLLOUT_SHARE,
  LONGEST_ROLLOUT_DAYS,
  RANK_BY,
  UNKNOWN_SKILLS,
} from "@/lib/core/gate/policy";
import { DIMENSIONS, toThousandths } from "@/lib/core/quality/quality";

/** A number as JSON has it, or as a query string, a form or a command line does. */
function numeric<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>, unknown> {
  return z.preprocess(
    (value) => (typeof value === "string" && /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(value) ? Number(value) : value),
    schema,
  );
}

function notAFraction({ input }: { input?: unknown }): string {
  if (input === undefined) return "is required";
  const written = Number.parseFloat(String(input).replace(",", "."));
  const meant = written > 1 || String(input).includes("%") ? written / 100 : written;
  const hint = meant > 0 && meant <= 1 ? ` Did you mean ${toThousandths(meant) / 1000}?` : "";
  return `must be a number from 0 to 1, not ${quote(input)}.${hint}`;
}

export const fractionSchema = numeric(z.number({ error: notAFraction }).min(0).max(1));

/** Kept in thousandths. */
export const thresholdSchema = numeric(
  z
    .number({ error: notAFraction })
    .min(0)
    .max(1)
    .overwrite((value) => toThousandths(value) / 1000),
);

export function wholeNumber(least: number, most: number): z.ZodType<number, unknown> {
  return numeric(z.int(`must be a whole number from ${least} to ${most}`).min(least).max(most));
}

export const topKSchema = wholeNumber(1, 1000);

export const nameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,63}$/,
    "must be 1 to 64 letters, digits, hyphens or underscores, and start with a letter or digit",
  );

export const exceptionSchema = z.object({
  action: z.enum(["admit", "block"]),
  skill: textSchema(200),
  version: textSchema(71)
    .optional()
    .describe(
      "The version's digest, or the start of it. The newest by default; `all` blocks the skill, later versions too.",
    ),
  reason: textSchema(1000),
});
export type ExceptionInput = z.output<typeof exceptionSchema>;

/** What is left out stays as it is. */
export const policyChangeSchema = z.object({
  minQuality: thresholdSchema.optional(),
  topK: topKSchema.optional(),
  floors: z
    .partialRecord(z.enum(DIMENSIONS), thresholdSchema, {
      error: (issue) => (issue.code === "invalid_type" ? undefined : `the dimensions are ${DIMENSIONS.join(", ")}`),
    })
    .nullable()
    .transform((floors) => floors ?? {})
    .optional(),
  minExecutionScore: numeric(z.number("must be a score from 0 to 100").min(0).max(100)).nullable().optional(),
  rankBy: z.enum(RANK_BY).optional(),
  refuseHurts: z.boolean().optional(),
  requireCleanScan: z.boolean().optional(),
  feed: z.enum(FEED_MODES).optional(),
  enforce: z.enum(ENFORCEMENTS).optional(),
  unknownSkills: z.enum(UNKNOWN_SKILLS).optional(),
  suggestions: z.boolean().optional(),
  rolloutShare: numeric(
    z.number(`must be a share from 0 to ${LARGEST_ROLLOUT_SHARE}, or null`).min(0).max(LARGEST_ROLLOUT_SHARE),
  )
    .nullable()
    .optional(),
  rolloutDays: wholeNumber(1, LONGEST_ROLLOUT_DAYS).optional(),
  exceptions: z.array(exceptionSchema).max(1000).optional(),
});
export type PolicyChange = z.output<typeof policyChangeSchema>;

export const editSchema = z.object({
  revision: wholeNumber(0, 2 ** 31 - 1)
    .optional()
    .describe("The revision that you edited; 409 if another has followed it. 0 creates only."),
  reason: textSchema(1000).optional(),
});
