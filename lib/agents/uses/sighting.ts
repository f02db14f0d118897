import { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import { intakeReplySchema } from "@/lib/decoding/intake-schema";
import { executionSchema } from "@/lib/runs/record";

const MOST_PER_REQUEST = 5000;

const sightingSchema = executionSchema.extend({
  textDigest: z
    .string()
    .nullish()
    .describe("SHA-256 of the instructions that were loaded. If just one imported version has them, it is the run's."),
});

const failedLoadSchema = z.object({ id: textSchema(200), skill: textSchema(200), at: z.iso.datetime() });

export const sightingsSchema = z.object({
  uses: z.array(sightingSchema).max(MOST_PER_REQUEST).default([]),
  failedLoads: z
    .array(failedLoadSchema)
    .max(MOST_PER_REQUEST)
    .default([])
    .describe("Kept only for skills that are known."),
});

/** Each use is judged alone, so that one bad record stops no other. */
export const looseSightingsSchema = sightingsSchema.extend({
  uses: z.array(z.record(z.string(), z.unknown())).max(MOST_PER_REQUEST).default([]),
});

export const sightingsReplySchema = intakeReplySchema.extend({
  undecided: z.array(z.string()).describe("The ids of those that still have no outcome, and that no judge has read."),
});

export type Sighting = z.output<typeof sightingSchema>;
export type FailedLoad = z.output<typeof failedLoadSchema>;
export type Sightings = z.output<typeof sightingsSchema>;
export type SightingsReply = z.output<typeof sightingsReplySchema>;
