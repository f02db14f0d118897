import { visit } from "jsonc-parser";
import { AppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { csvRecords, findHeader } from "./csv";
import { type Bytes, capped, decoded, decompressed, peek } from "./decode";
import { asRecord, isObject, jsonLines, jsonValues } from "./json";
import type { RawRecord } from "./raw-record";

export const RECORD_FORMATS = ["json", "jsonl", "csv"] as const;
export type RecordFormat = (typeof RECORD_FORMATS)[number];

const SNIFFED_CHARACTERS = 64 * 1024;

export interface ReadOptions {
  /** Overrides what the content looks like. */
  format?: RecordFormat;
  /** The field that a column or key stands for, if any. */
  fieldOf(name: string): string | undefined;
}

export interface RecordStream {
  format: RecordFormat;
  /** Of a CSV. */
  delimiter?: string;
  batches: AsyncGenerator<RawRecord[]>;
}

function sniff(start: string): RecordFormat {
  const text = start.trimStart();
  if (/^\[\s*([{["\]\d]|null|$)/.test(text)) return "json";
  if (/^\{[^\r\n]*\},?[ \t]*([\r\n]|$)/.test(text)) return "jsonl";
  // A whole object on a later line means that the first line is damaged, unless a list has just opened.
  const later = text.search(/[\r\n]\{[ \t]*"[^\r\n]*\},?[ \t]*([\r\n]|$)/);
  if (later >= 0 && !text.slice(0, later).trimEnd().endsWith("[")) return "jsonl";
  return text.startsWith("{") ? "json" : "csv";
}

/** `{"executions": […]}` and the like: an object with no field of its own and one list of records. */
function unwrap(record: RawRecord, options: ReadOptions): RawRecord[] {
  if (!record.fields) return [record];
  for (const name in record.fields) if (options.fieldOf(name) && name !== "version") return [record];
  const lists = Object.entries(record.fields).filter(([, value]) => Array.isArray(value) && value.some(isObject));
  if (lists.length !== 1) return [record];
  const [name, values] = lists[0] as [string, unknown[]];
  const lines: number[] = [];
  visit(record.text ?? "", {
    onObjectBegin(_offset, _length, line, _column, pathOf) {
      const [list, index] = pathOf();
      if (list === name) lines[index as number] ??= line;
    },
  });
  return values.map((value, index) => asRecord(value, record.line + (lines[index] ?? 0)));
}

async function* unwrapped(batches: AsyncIterable<RawRecord[]>, options: ReadOptions): AsyncGenerator<RawRecord[]> {
  let first = true;
  for await (const batch of batches) {
    yield first && batch[0] ? unwrap(batch[0], options).concat(batch.slice(1)) : batch;
    first &&= batch.length === 0;
  }
}

async function openText(texts: AsyncIterable<string>, options: ReadOptions): Promise<RecordStream> {
  const { head, all } = await peek(texts, (pieces) => pieces.join("").length >= SNIFFED_CHARACTERS);
  const start = head.join("").slice(0, SNIFFED_CHARACTERS);
  if (head.join("").length < SNIFFED_CHARACTERS && start.trim() === "")
    throw new AppError("invalid", "There are no records: the input is empty.");
  const format = options.format ?? sniff(start);
  if (format !== "csv")
    return { format, batches: unwrapped((format === "json" ? jsonValues : jsonLines)(all), options) };
  const header = findHeader(start, options.fieldOf);
  if (header) return { format, delimiter: header.delimiter, batches: csvRecords(all, header) };
  // Read on, so that input past the size limit is refused for that.
  for await (const _ of all);
  throw new AppError("invalid", "This is not JSON, JSON Lines, or CSV with a header row that names a known field.");
}

/** Streams the records of a file of any size: JSON, JSON Lines or CSV, gzipped or not. */
export function openRecords(source: Bytes, options: ReadOptions): Promise<RecordStream> {
  return openText(decoded(decompressed(source)), options);
}

export interface RecordList extends Omit<RecordStream, "batches"> {
  records: RawRecord[];
}

/** All the records of a request, within the limits on its size. */
export async function readRecords(source: Bytes, options: ReadOptions): Promise<RecordList> {
  const { batches, ...layout } = await openText(decoded(capped(decompressed(capped(source)))), options);
  const most = limit("requestRecords");
  const records: RawRecord[] = [];
  for await (const batch of batches) {
    if (records.length + batch.length > most) {
      throw new AppError(
        "too_large",
        `The request is over the limit of ${describeLimit("requestRecords", "records")}.`,
      );
    }
    for (const record of batch) records.push(record);
  }
  return { ...layout, records };
}
