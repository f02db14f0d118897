import { z } from "zod";
import { parseDay } from "./days";
import { AppError } from "./errors";
import { quote, storable } from "./text";

/** What an operation takes. It still parses it, since a type says nothing of what came over the wire. */
export type Input<Schema extends z.ZodType> = z.input<Schema>;

/** At an edge: hands what a request or a form holds to an operation, which validates it. */
export function unchecked<Wanted>(sent: unknown): Wanted {
  return sent as Wanted;
}

/** Validates input, or throws an error that names the field and the cause. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "is required" : undefined),
  });
  if (result.success) return result.data;
  const issue = result.error.issues[0];
  const field = issue?.path.join(".") ?? "";
  throw new AppError("invalid", field ? `${field}: ${issue?.message}` : `${issue?.message}`, field ? { field } : {});
}

/** Trimmed, non-empty text that the database can hold. */
export function textSchema(max: number): z.ZodString {
  return z.string().trim().min(1, "is empty").max(max, `is longer than ${max} characters`).overwrite(storable);
}

export const daySchema = z.string().transform((text, context) => {
  const day = parseDay(text);
  if (day === null) context.addIssue({ code: "custom", message: `${quote(text)} is not a day written YYYY-MM-DD` });
  return day ?? z.NEVER;
});

/** A yes or no in a query string or a form. */
export const flagSchema = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" });

/** A row's id as a path or a form gives it, if it does. */
export type RowId = number | string | undefined;

export const rowIdSchema = z.coerce
  .number("must be a number")
  .int()
  .min(1)
  .max(2 ** 31 - 1);

/** A `ListQuery`, as a table sends it. */
export const tableQuerySchema = z.object({
  q: z.string().max(500).overwrite(storable),
  offset: z.int().min(0),
  limit: z.int().min(1).optional(),
});
