import { AppError, isAppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { csvRecords, findHeader } from "@/lib/decoding/csv";
import { decoded, decompressed } from "@/lib/decoding/decode";
import { isObject, parseJson } from "@/lib/decoding/json";
import { taskSchema } from "../retrieval/call-schema";
import type { BatteryQuery } from "./sweep";

/** In order of preference, for a file that has several. */
const FIELDS = {
  query: [
    "query",
    "queries",
    "querytext",
    "userquery",
    "prompt",
    "question",
    "request",
    "task",
    "tasks",
    "text",
    "input",
  ],
  relevant: ["relevant", "expected", "expectedskill", "expect", "skill", "skills"],
};
const QUERY_NAMES = "query, task, prompt or question";

type Entry = [place: string, value: unknown];

/** Plain lines, CSV with a header, JSON or JSON Lines. A repeated query counts each time. */
export async function readBattery(written: string): Promise<BatteryQuery[]> {
  // Before any copy of it is made. Indented JSON takes several lines for a query.
  const mostLines = 10 * limit("requestRecords");
  if (written.split(/\r\n|\n|\r/, mostLines + 1).length > mostLines) throw tooMany();
  // Fences and comments are blanked, not removed, so that line numbers stay true.
  const text = written.replace(/^\uFEFF/, "").replace(/^(```\w*[ \t]*|\/\/ .*)$/gm, "");
  if (text.includes("\0"))
    throw new AppError("invalid", "The battery is not text. Save it as plain lines, CSV or JSON.");
  const lines = text.split(/\r\n|\n|\r/).map((line, at): [string, string] => [`Line ${at + 1}`, line.trim()]);
  const filled = lines.filter(([, line]) => line !== "" && !/^#(\s|$)/.test(line));
  const entries = jsonEntries(text, filled) ?? (await csvEntries(text)) ?? filled.map(unquoted);
  if (entries.length === 0) throw new AppError("invalid", "The battery has no queries.");
  if (entries.length > limit("requestRecords")) throw tooMany();
  return entries.map(toQuery);
}

function tooMany(): AppError {
  return new AppError("too_large", `The battery is over the limit of ${describeLimit("requestRecords", "queries")}.`);
}

function jsonEntries(text: string, filled: [string, string][]): Entry[] | null {
  // "[urgent] restart the api" is a task, and `["a", "b"` is broken JSON.
  if (!/^(\{\s*("|}|$)|\[\s*([{"\]]|$))/.test(filled[0]?.[1] ?? "")) return null;
  let value: unknown;
  try {
    value = parseJson(text, "The battery");
  } catch (error) {
    if (!isAppError(error) || !/^\{.*\},?$/.test(filled[0]?.[1] ?? "")) throw error;
    return filled.map(([place, line]) => [place, parseJson(line.replace(/,$/, ""), place)]);
  }
  if (isObject(value)) {
    const named = fieldIn(value, "query");
    if (typeof named === "string") return [["The battery", value]];
    const lists = Array.isArray(named) ? [named] : Object.values(value).filter(Array.isArray);
    if (lists.length !== 1)
      throw new AppError("invalid", 'A JSON battery is a list, or an object with one named "queries".');
    value = lists[0];
  }
  return (value as unknown[]).map((item, at) => [`Query ${at + 1}`, item]);
}

async function csvEntries(text: string): Promise<Entry[] | null> {
  const header = findHeader(text, (name) => (FIELDS.query.includes(squeeze(name)) ? "query" : undefined));
  if (!header && /^\s*"?id"?[,;\t]/i.test(text)) {
    throw new AppError("invalid", `The header has no column named ${QUERY_NAMES}.`);
  }
  // Among plain lines, a lone word such as "text" further down is a query, and "summarise this, text" is too.
  if (!header || !isHeading(text, header.line, header.names)) return null;
  if (header.names.length === 1) header.delimiter = "\x1f";
  const entries: Entry[] = [];
  for await (const batch of csvRecords(decoded(decompressed([Buffer.from(text)])), header)) {
    for (const { line, fields, problem } of batch) {
      if (problem) throw new AppError("invalid", `Line ${line}: ${problem}`);
      entries.push([`Line ${line}`, fields]);
    }
  }
  return entries;
}

/** A spreadsheet quotes some cells of a lone column, and JSON Lines of strings quotes them all. */
function unquoted([place, line]: [string, string]): Entry {
  return [place, /^"([^"]|"")+"$/.test(line.slice(0, 50_000)) ? line.slice(1, -1).replaceAll('""', '"') : line];
}

function isHeading(text: string, line: number, names: string[]): boolean {
  const above = text.split(/\r\n|\n|\r/, line - 1);
  if (names.length === 1) return above.at(-1)?.trim() === "" || above.every((one) => /^(#|sep=)/.test(one));
  return names.every((name) => name.split(" ").length <= 3) && line <= 10;
}

function toQuery([place, value]: Entry): BatteryQuery {
  const written = isObject(value) ? fieldIn(value, "query") : value;
  if (typeof written !== "string") throw new AppError("invalid", `${place}: there is no text under ${QUERY_NAMES}.`);
  const task = taskSchema.safeParse(written);
  if (!task.success) throw new AppError("invalid", `${place}: the query ${task.error.issues[0]?.message}`);
  const expected = [isObject(value) ? fieldIn(value, "relevant") : []].flat();
  const relevant = expected.flatMap((one) => (typeof one === "string" ? one.split(/[\s,;|]+/) : [])).filter(Boolean);
  return relevant.length > 0 ? { query: task.data, relevant } : { query: task.data };
}

function fieldIn(record: Record<string, unknown>, field: keyof typeof FIELDS): unknown {
  const values = new Map(Object.entries(record).map(([name, value]) => [squeeze(name), value]));
  return FIELDS[field].map((name) => values.get(name)).find((value) => value != null);
}

function squeeze(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
