import {
  applyEdits,
  findNodeAtLocation,
  modify,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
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

/**
 * Rewrites only the items of a list that change, since `modify` would drop the comments and layout of the others.
 * Undefined unless both are lists with the same first item.
 */
function spliceList(
  text: string,
  where: string[],
  current: unknown,
  next: unknown,
  indent: string,
): string | undefined {
  if (!Array.isArray(current) || !Array.isArray(next)) return undefined;
  const isSame = (at: number): boolean => JSON.stringify(current.at(at)) === JSON.stringify(next.at(at));
  const shorter = Math.min(current.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(head)) head++;
  while (head + tail < shorter && isSame(-1 - tail)) tail++;
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const items = (tree && findNodeAtLocation(tree, where)?.children) ?? [];
  const [kept, last] = [items[head - 1], items[current.length - tail - 1]];
  if (!kept || !last) return undefined;
  const margin = /\r?\n[ \t]*$/.exec(text.slice(0, kept.offset))?.[0];
  const added = next
    .slice(head, next.length - tail)
    .map((item) =>
      margin ? `,${`\n${JSON.stringify(item, null, indent)}`.replaceAll("\n", margin)}` : `, ${JSON.stringify(item)}`,
    );
  return text.slice(0, kept.offset + kept.length) + added.join("") + text.slice(last.offset + last.length);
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
  const after =
    spliceList(text, where, current, next, indent) ??
    applyEdits(text, modify(text, where, isEmpty(next) ? undefined : next, { formattingOptions }));
  return /^\s*\{\s*\}\s*$/.test(after) ? undefined : after;
}

export function listIn(value: unknown, name: string): unknown[] {
  if (value === undefined || Array.isArray(value)) return value ?? [];
  throw new AppError("malformed", `"${name}" is not a list`);
}
