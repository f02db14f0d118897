import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { flagSchema } from "@/lib/common/parse";
import { intakeQuerySchema, intakeReplySchema, notesSchema } from "@/lib/decoding/intake-schema";
import { runRatingSchema } from "./rate-run";
import { executionSchema } from "./record";

export const runsApi = {
  log: {
    method: "POST",
    path: "/executions",
    summary: "Log runs",
    access: "report",
    query: intakeQuerySchema.extend({
      wholeFile: flagSchema
        .optional()
        .describe("The body is a file: records with no id or time get ids from its digest."),
    }),
    body: executionSchema,
    records: true,
    reply: intakeReplySchema.extend(notesSchema.shape),
  },
  rate: {
    method: "POST",
    path: "/ratings",
    summary: "Rate a run, or record a skip",
    access: "report",
    body: runRatingSchema,
    reply: z.object({ execution: z.string(), rating: z.int().nullable(), skipped: z.boolean() }),
  },
  aggregate: {
    method: "POST",
    path: "/aggregations",
    summary: "Wait until scores, histories, overlaps, rollouts and alerts cover all that was acknowledged so far",
    access: "report",
    query: z.object({
      rebuild: flagSchema.optional().describe("For an admin: count every raw run again."),
      only: z.enum(["scores"]).optional().describe("Wait for scores and histories alone, which is far quicker."),
    }),
    reply: z.object({
      asOf: z.string(),
      latestDay: z.string().nullable().describe("The last day that has a counted run."),
    }),
  },
} satisfies Record<string, Operation>;
