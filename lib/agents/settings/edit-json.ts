import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { AppError } from "@/lib/common/errors";
import { type Fields, fields } from "@/lib/runs/transcripts/event";

const isEmpty = (value: unknown): boolean => value === undefined || /^(\[\]|\{\})$/.test(JSON.stringify(value));

function settingsIn(text: string): Fields {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new AppError("malformed", `line ${line} is not valid JSON (${printParseErrorCode(error.error)})`);
  }
  if (value !== fields(value)) throw new AppError("malformed", "it is not a JSON object");
  return fields(value);
}

/** Changes `section.name` and leaves the rest of the text as it was. What the change empties is taken out. */
export function editJson(
  before: string | undefined,
  [section, name]: [string, string],
  change: (current: unknown) => unknown,
): string | undefined {
  const text = before?.trim() ? before.replace(/^\uFEFF/, "") : "{}\n";
  const held = settingsIn(text)[section] ?? {};
  if (held !== fields(held)) throw new AppError("malformed", `"${section}" is not an object`);
  const { [name]: current, ...others } = fields(held);
  const next = change(current);
  if (JSON.stringify(next) === JSON.stringify(current) || (isEmpty(next) && isEmpty(current))) return before;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  const where = isEmpty(next) && isEmpty(others) ? [section] : [section, name];
  const after = applyEdits(text, modify(text, where, isEmpty(next) ? undefined : next, { formattingOptions }));
  return /^\s*\{\s*\}\s*$/.test(after) ? undefined : after;
}

export function listIn(value: unknown, name: string): unknown[] {
  if (value === undefined || Array.isArray(value)) return value ?? [];
  throw new AppError("malformed", `"${name}" is not a list`);
}
