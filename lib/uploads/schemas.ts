import { z } from "zod";
import { flagSchema, rowIdSchema, textSchema } from "@/lib/common/parse";
import { DELTA_VERDICTS } from "@/lib/core/delta/interval";
import { columnSchema } from "@/lib/decoding/columns";
import { conventionsSchema } from "@/lib/decoding/conventions";
import { intakeReplySchema, notesSchema } from "@/lib/decoding/intake-schema";
import { isObject } from "@/lib/decoding/json";

/** A valid record, without its empty fields. */
export type Fields = Record<string, unknown>;

const kind = z.enum(["runs", "trials"]);
const name = z.string().max(200);
const mapSchema = z.record(name, name);

export const readingSchema = conventionsSchema.extend({
  format: name,
  sheet: name.optional(),
  columns: z.array(columnSchema).max(200).describe("Each column, and the field that it was taken for."),
  map: mapSchema.optional().describe("What the sender said of the columns."),
  given: mapSchema.optional().describe("Labels that the sender gave, such as a skill or a model."),
});
export type Reading = z.infer<typeof readingSchema>;

const choiceSchema = z.object({
  replace: rowIdSchema.optional().describe("An earlier upload, which is withdrawn as this one is stored."),
  add: flagSchema.optional().describe("Every row is new evidence, however like an earlier one it looks."),
});
export type Choice = z.infer<typeof choiceSchema>;

function fromJson(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

export const lookSchema = z.object({
  look: flagSchema.optional().describe("Say what would happen, and change nothing."),
});

export const fileQuerySchema = z.object({
  ...conventionsSchema.shape,
  ...choiceSchema.shape,
  ...lookSchema.shape,
  name: textSchema(1000).optional().describe("The file's name."),
  sheet: name.optional().describe("Of a workbook; else the one with the most known columns."),
  map: z
    .preprocess(fromJson, mapSchema.optional())
    .optional()
    .describe('JSON: {"Column": "field"}. An empty field ignores the column.'),
});
export type FileQuery = z.output<typeof fileQuerySchema>;

const place = {
  index: z
    .int()
    .min(0)
    .max(2 ** 31 - 2),
  line: z.int().optional(),
  where: z.string().max(2000).optional().describe("Its file and place, where the line does not say."),
};

const rowSchema = z.union([
  z.object({ ...place, record: z.custom<Fields>(isObject, "must be an object") }),
  z.object({
    ...place,
    field: z.string().nullable(),
    message: z.string(),
    cells: z.record(z.string(), z.unknown()).optional(),
  }),
]);
export type FileRow = z.infer<typeof rowSchema>;
export type RefusedRow = Extract<FileRow, { message: string }>;

const fileSchema = z.object({ kind, name: textSchema(1000), digest: textSchema(64), reading: readingSchema });
export type SentFile = z.infer<typeof fileSchema>;

export const partSchema = choiceSchema.extend({
  file: fileSchema,
  token: textSchema(100).describe("The same in every part of one attempt."),
  upload: rowIdSchema.optional().describe("From the reply to the first part."),
  rows: z.array(rowSchema).describe("In order: records, and rows that could not be read."),
  last: z.boolean(),
});

export const overlapSchema = z.object({
  id: z.int().nullable().describe("Null for an upload that the sender may not see."),
  name: z.string().nullable(),
  sender: z.string().nullable(),
  sentAt: z.string().nullable(),
  rows: z.int().describe("Rows of this file that it holds too. They count once."),
  changed: z.int().describe("Of those, rows that this file gives otherwise or more fully. The earlier reading stands."),
  conflicts: z.int().describe("Rows of this file that are refused because they contradict it."),
  alike: z.int().describe("Rows that only look like its rows. They count as new."),
});
export type Overlap = z.infer<typeof overlapSchema>;

const score = z.int().nullable();
const delta = z.object({ delta: z.number().nullable(), verdict: z.enum(DELTA_VERDICTS), tasks: z.int() }).nullable();

export const movesSchema = z.object({
  globalP90: z.object({ before: score, after: score }),
  scores: z
    .array(z.object({ id: z.string(), before: score, after: score, runsBefore: z.int(), runsAfter: z.int() }))
    .describe("Today's scores or sample sizes that change, the largest change first."),
  deltas: z.array(z.object({ id: z.string(), before: delta, after: delta })),
});
export type Moves = z.infer<typeof movesSchema>;

export const partReplySchema = intakeReplySchema.extend({
  upload: z.int(),
  conflicts: z.int().describe("Of the rejected, those that contradict what is stored."),
  counting: z.int().describe("Of the accepted and updated, those that count today."),
  overlaps: z.array(overlapSchema).describe("Earlier uploads that hold the same rows, over all parts so far."),
  replaced: z.array(z.int()),
  moves: movesSchema.optional().describe("For a replacement that comes in one part."),
});
export type PartReply = z.infer<typeof partReplySchema>;

/** What the page shows of a file, before and after it is stored. */
export const reportSchema = partReplySchema.omit({ rejected: true }).extend({
  upload: z.int().nullable().describe("Null for a look."),
  ignoredFields: notesSchema.shape.ignoredFields,
  reading: readingSchema,
  fields: z.array(z.string()).describe("What a column may be taken for."),
  sheets: z.array(z.string()),
  firstRows: z.array(z.record(z.string(), z.unknown())),
  dates: z.object({ first: z.string().nullable(), last: z.string().nullable(), undated: z.int() }),
  newSkills: z.array(z.string()),
  moves: movesSchema,
  refusedCsv: z.string().nullable().describe("The refused rows as they were written, each with its cause."),
});
export type Report = z.infer<typeof reportSchema>;

export const runsReportSchema = reportSchema.extend({
  ...notesSchema.shape,
  rejected: intakeReplySchema.shape.rejected,
});
export type RunsReport = z.infer<typeof runsReportSchema>;

export const uploadSchema = fileSchema.extend({
  id: z.int(),
  sender: z.string(),
  key: z.int(),
  sentAt: z.string(),
  state: z.enum(["complete", "partial", "withdrawn", "replaced"]),
  separate: z.boolean().describe("It was added as new evidence."),
  accepted: z.int(),
  updated: z.int(),
  duplicates: z.int(),
  refused: z.int(),
  withdrawnAt: z.string().nullable(),
  withdrawnBy: z.string().nullable(),
  replacedBy: z.int().nullable(),
});
export type UploadListing = z.infer<typeof uploadSchema>;

export const withdrawalSchema = z.object({
  removed: z.int().describe("Runs or trials that go."),
  kept: z.int().describe("Those that stay, since another upload or a live report brought them too."),
  moves: movesSchema,
});
export type Withdrawal = z.infer<typeof withdrawalSchema>;
