import { AppError, messageOf } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import type { RawRecord } from "./raw-record";

/** Any text may hold this many values. A longer one may hold one for every 8 characters, which real data stays under. */
const FEW_VALUES = 500_000;

/** Looks at the text, since parsing megabytes of brackets or commas would take the memory that the limits protect. */
function excessOf(text: string, mostDepth: number, mostValues: number): "depth" | "values" | null {
  if (text.length <= mostValues && !text.includes("[") && text.indexOf("{", 1) < 0) return null;
  let [depth, values] = [0, 0];
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (inString) {
      if (character === "\\") i++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === "}" || character === "]") depth--;
    else if (character === "," || character === "{" || character === "[") {
      if (character !== "," && ++depth > mostDepth) return "depth";
      if (++values > mostValues) return "values";
    }
  }
  return null;
}

/** JSON.parse within the limits on nesting and on the number of values. `what` names the text in an error. */
export function parseJson(
  text: string,
  what: string,
  most = limit("nesting"),
  mostValues = Math.max(FEW_VALUES, text.length / 8),
): unknown {
  const excess = excessOf(text, most, mostValues);
  if (excess === "depth") {
    throw new AppError("invalid", `${what} nests deeper than the limit of ${describeLimit("nesting", "levels")}.`);
  }
  if (excess === "values") {
    throw new AppError(
      "too_large",
      `${what} holds more values than fit in ${describeLimit("requestRecords", "records")}.`,
    );
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new AppError("malformed", `${what} is not valid JSON: ${messageOf(error).toWellFormed()}`);
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asRecord(value: unknown, line: number): RawRecord {
  return isObject(value) ? { line, fields: value } : { line, problem: "A record must be a JSON object." };
}

function parseRecord(text: string, line: number, most: number): RawRecord {
  try {
    return asRecord(parseJson(text, "The record", most), line);
  } catch (error) {
    return { line, problem: messageOf(error) };
  }
}

function checkLength(pending: string, line: number): void {
  if (pending.length <= limit("requestBytes")) return;
  throw new AppError(
    "too_large",
    `Line ${line}: one record is over the limit of ${describeLimit("requestBytes", "bytes")}.`,
  );
}

export async function* jsonLines(texts: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  const most = limit("nesting");
  let pending = "";
  let line = 0;
  const read = (lines: string[]): RawRecord[] => {
    const records: RawRecord[] = [];
    for (const written of lines) {
      line++;
      const text = written.trim();
      if (text) records.push(parseRecord(text.endsWith("},") ? text.slice(0, -1) : text, line, most));
    }
    return records;
  };
  for await (const text of texts) {
    const lines = text.split(text.includes("\r") ? /\r\n|\n|\r(?=\{)/ : "\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield read(lines);
    checkLength(pending, line + 1);
  }
  yield read([pending]);
}

/**
 * The elements of an array, or objects one after another. It only finds where each ends and leaves the rest to
 * JSON.parse: a streaming parser would give up on the whole file at its first bad record.
 */
export async function* jsonValues(texts: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  const most = limit("nesting");
  let [line, startLine, depth] = [1, 1, 0];
  let [inArray, inValue, inString, escaped] = [false, false, false, false];
  let pending = "";
  for await (const text of texts) {
    const records: RawRecord[] = [];
    let start = 0;
    const finish = (end: number): void => {
      const written = pending + text.slice(start, end);
      const record = parseRecord(written, startLine, most - Number(inArray));
      records.push(inArray ? record : { ...record, text: written });
      pending = "";
      inValue = false;
    };
    for (let i = 0; i < text.length; i++) {
      const character = text[i] as string;
      if (character === "\n") line++;
      if (inString) {
        inString = escaped || (character !== '"' && character !== "\n");
        escaped = !escaped && character === "\\";
        continue;
      }
      if (inValue && depth === 0 && (character === "," || character === "]")) finish(i);
      if (!inValue) {
        if (character <= " " || character === ",") continue;
        if (character === (inArray ? "]" : "[")) {
          inArray = !inArray;
          continue;
        }
        [inValue, start, startLine] = [true, i, line];
      }
      if (character === '"') inString = true;
      else if (character === "{" || character === "[") depth++;
      else if ((character === "}" || character === "]") && depth > 0 && --depth === 0) finish(i + 1);
    }
    if (inValue) pending += text.slice(start);
    yield records;
    checkLength(pending, startLine);
  }
  if (inValue) yield [parseRecord(pending, startLine, most)];
  else if (inArray) yield [{ line, problem: "The array is cut off: it has no closing bracket." }];
}
