import { z } from "zod";
import { sha256 } from "@/lib/common/digest";

const whole = z.int().min(0);

export const receiptSchema = z.object({
  skill: z.string(),
  asOf: z.iso.date(),
  executionScore: whole.nullable(),
  globalP90: whole.nullable(),
  tokenCounts: z
    .object({ below: whole, at: whole, above: whole })
    .describe("Of all skills' counted runs, against globalP90."),
  totals: z.object({
    runs: whole,
    passes: whole,
    ratingSum: whole,
    ratingCount: whole,
    tokenSum: whole,
    tokenRuns: whole,
  }),
  digest: z.string(),
  statementDigest: z.string().optional().describe("Binds the skill, the day, the score and globalP90 to the rows."),
  runs: z.array(
    z.object({
      at: z.iso.datetime(),
      success: z.boolean(),
      tokens: whole.nullable(),
      rating: z.int().min(1).max(5).nullable(),
    }),
  ),
});

export type Receipt = z.infer<typeof receiptSchema>;

export function digestedLines(runs: Receipt["runs"]): string {
  return runs.map(({ at, success, tokens, rating }) => `${JSON.stringify([at, success, tokens, rating])}\n`).join("");
}

/** SHA-256 of one line a run, in the listed order: the JSON array `[at, success, tokens, rating]`. */
export function receiptDigest(runs: Receipt["runs"]): string {
  return `sha256:${sha256(digestedLines(runs))}`;
}

/** Covers what the rows cannot confirm. It is no signature: it shows an edit, and anyone can compute it afresh. */
export function statementDigest({
  skill,
  asOf,
  executionScore,
  globalP90,
  tokenCounts,
  digest,
}: Omit<Receipt, "runs">): string {
  const { below, at, above } = tokenCounts;
  return `sha256:${sha256(JSON.stringify([skill, asOf, executionScore, globalP90, below, at, above, digest]))}`;
}
