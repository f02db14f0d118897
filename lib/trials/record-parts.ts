import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { textSchema } from "@/lib/common/parse";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { skillNameProblem } from "@/lib/common/skill-id";
import { storable } from "@/lib/common/text";
import { RUBRICS } from "@/lib/core/delta/trial";
import { parseJson } from "@/lib/decoding/json";
import type { RecordType } from "@/lib/decoding/record-type";

const PLACEHOLDER = /^(<[^<>]*>|\{\{.*\}\}|\$\{.*\}|unknown|n\/a|null|none|tbd|todo|[-?])$/i;
const MOST_SKILLS = 50;
export const MOST_CRITERIA = 1000;

/** Templates leave `<model-name>` and the like behind. */
export function unlessPlaceholder(text: string | null | undefined): string | null {
  return text == null || PLACEHOLDER.test(text) ? null : text;
}

export const labelSchema = textSchema(200);

/** Trials pair by name, so a no-break space or a decomposed accent must not make a second task or model. */
export function pairingNameSchema(max: number): z.ZodString {
  return textSchema(max).overwrite((text) => text.normalize("NFC").replace(/\s+/g, " "));
}

export const longTextSchema = z
  .string()
  .min(1, "is empty")
  .refine((text) => text.length <= limit("taskChars"), {
    error: () => `is over the limit of ${describeLimit("taskChars", "characters")}`,
  })
  .overwrite(storable);

/** A CSV cell holds a list as JSON. Text that is not JSON is left for the schema to refuse. */
export function fromCell(value: unknown): unknown {
  if (typeof value !== "string" || !value.startsWith("[")) return value;
  try {
    return parseJson(value, "The cell");
  } catch {
    return value;
  }
}

/** A list of names, however a cell or a field holds it. */
export function skillList(value: unknown): unknown {
  const list = fromCell(value);
  if (typeof list !== "string") return list;
  const names = list.replace(/^\[(.*)\]$/s, "$1").split(/[;,|\n]/);
  return names.map((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2")).filter(Boolean);
}

const skillName = z
  .string("must be a skill's name")
  .trim()
  .overwrite(storable)
  .refine((text) => skillNameProblem(text) === null, { error: ({ input }) => skillNameProblem(String(input)) ?? "" });

export const skillsSchema = z
  .preprocess(
    skillList,
    z
      .array(skillName, "must be a list of skills")
      .min(1, "is empty: name the skills under test, in the without_skill trial too")
      .max(MOST_SKILLS, `has more than ${MOST_SKILLS} skills`),
  )
  .describe("The skills under test, the same in both conditions.");

export const rubricSchema = z.preprocess(
  (name) => {
    if (typeof name !== "string") return name ?? "goalCompletion";
    const letters = name.toLowerCase().replace(/[^a-z]/g, "");
    return RUBRICS.find((rubric) => letters.length >= 4 && rubric.toLowerCase().startsWith(letters)) ?? name;
  },
  z.enum(RUBRICS, `must be ${RUBRICS.join(" or ")}`),
);

export const weightSchema = z.preprocess(
  (weight) => (typeof weight === "string" && weight.trim() ? Number(weight) : (weight ?? 1)),
  z.number("must be a number").min(0, "cannot be negative").max(1_000_000, "is over 1,000,000"),
);

/** One record, or an error that names its field. */
export function readOne<Value>(type: RecordType<Value>, fields: Record<string, unknown>): Value {
  const read = type.read({ line: 1, fields }, {});
  if ("value" in read) return read.value;
  throw new AppError("invalid", read.field ? `${read.field}: ${read.message}` : read.message, { field: read.field });
}
