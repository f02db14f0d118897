import { z } from "zod";
import { conventionsSchema } from "./conventions";
import { RECORD_FORMATS } from "./read-records";

export const intakeQuerySchema = conventionsSchema.extend({
  format: z.enum(RECORD_FORMATS).optional().describe("Only where the content does not tell."),
});

export const notesSchema = z.object({
  ignoredFields: z.array(z.string()).describe("Columns and keys that were read as no field."),
  warnings: z.array(z.string()).describe("What could be read, but looks wrong."),
});

export const intakeReplySchema = z.object({
  accepted: z.int(),
  updated: z.int(),
  duplicates: z.int(),
  rejected: z.array(
    z.object({ index: z.int(), line: z.int().optional(), field: z.string().nullable(), message: z.string() }),
  ),
});
