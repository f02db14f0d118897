import { z } from "zod";
import { listQuerySchema } from "@/lib/leaderboard/schemas";
import { OVERLAP_KINDS } from "./likeness/measure";

const { limit, offset } = listQuerySchema.shape;

export const overlapQuerySchema = z.object({
  kind: z.enum(OVERLAP_KINDS, `must be one of ${OVERLAP_KINDS.join(", ")}`).optional(),
  limit: limit.unwrap().default(1000),
  offset,
});
export type OverlapQuery = z.output<typeof overlapQuerySchema>;

export const overlapsSchema = z.object({
  total: z.int(),
  pending: z.int().describe("Skills that are new or changed, and not yet compared."),
  pairs: z.array(
    z.object({
      skills: z.tuple([z.string(), z.string()]),
      kind: z.enum(OVERLAP_KINDS),
      similarity: z
        .number()
        .describe("From 0 to 1: of the instructions for a copy, of the descriptions for a trigger."),
    }),
  ),
});
export type Overlaps = z.infer<typeof overlapsSchema>;
