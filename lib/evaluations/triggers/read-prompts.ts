import { z } from "zod";
import { AppError, isAppError } from "@/lib/common/errors";
import type { Bytes } from "@/lib/decoding/decode";
import { readRecords } from "@/lib/decoding/read-records";
import { parseRecords } from "@/lib/decoding/record-reader";
import { recordType } from "@/lib/decoding/record-type";
import { skillList } from "@/lib/trials/record-parts";
import { type GivenPrompt, givenPromptSchema } from "./prompts";

const rowSchema = givenPromptSchema
  .omit({ line: true })
  .extend({ expected: z.preprocess(skillList, givenPromptSchema.shape.expected) });

const promptRecords = recordType(rowSchema, {
  prompt: ["text", "query", "request"],
  expected: ["any", "expected skills", "expected skill", "relevant"],
  shouldTrigger: ["boolean", "should load"],
  skill: ["text"],
});

/** Lines of `{prompt, expected}`, skill-creator's list of `{query, should_trigger}`, or a table of either. */
export async function readPrompts(bytes: Bytes, source: string): Promise<GivenPrompt[]> {
  const list = await readRecords(bytes, { fieldOf: promptRecords.fieldOf }).catch((error: unknown) => {
    throw isAppError(error) ? new AppError(error.kind, `${source}: ${error.message}`) : error;
  });
  const { valid, rejected } = parseRecords(promptRecords, list);
  const [fault] = rejected;
  if (fault) {
    const more = rejected.length > 1 ? ` ${rejected.length - 1} more cannot be read either.` : "";
    const cause = [fault.field, fault.message.replace(/\.?$/, ".")].filter(Boolean).join(" ");
    throw new AppError("invalid", `${source}, line ${fault.line}: ${cause}${more}`);
  }
  return valid.map(({ value, line, index }) => {
    // An empty cell expects nothing. A record that lacks the field has said nothing.
    const names = list.names ?? Object.keys(list.records[index]?.fields ?? {});
    const hasField = names.some((name) => promptRecords.fieldOf(name) === "expected");
    return { ...value, expected: value.expected ?? (hasField ? [] : null), line };
  });
}
