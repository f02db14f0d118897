import { visit } from "jsonc-parser";
import { AppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { quote } from "@/lib/common/text";
import { csvRecords, findHeader } from "./csv";
import { type Bytes, capped, decoded, decompressed, isZip, peek, peekBytes, readBytes } from "./decode";
import type { FieldOf } from "./header";
import { asRecord, isObject, jsonLines, jsonValues } from "./json";
import type { RawRecord } from "./raw-record";

export const RECORD_FORMATS = ["json", "jsonl", "csv"] as const;
export type RecordFormat = (typeof RECORD_FORMATS)[number];

const SNIFFED_CHARACTERS = 64 * 1024;

export interface ReadOptions {
  /** Overrides what the content looks like. */
  format?: RecordFormat;
  fieldOf: FieldOf;
  /** Of a workbook; else the one with the most known columns. */
  sheet?: string;
  /** Takes a header that names no known field. */
  anyHeader?: boolean;
}

export interface Layout {
  format: RecordFormat | "xlsx";
  /** Of a CSV. */
  delimiter?: string;
  /** The header of a CSV or a sheet. */
  names?: string[];
  sheet?: string;
  otherSheets?: string[];
}

export interface RecordStream extends Layout {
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
  const header = findHeader(start, options.fieldOf, options.anyHeader);
  if (header) return { format, delimiter: header.delimiter, names: header.names, batches: csvRecords(all, header) };
  // Read on, so that input past the size limit is refused for that.
  for await (const _ of all);
  const firstLine = quote(start.trimStart().split(/[\r\n]/, 1)[0]);
  throw new AppError(
    "invalid",
    `This is not JSON, JSON Lines, or CSV with a header row that names a known field. It starts ${firstLine}.`,
  );
}

async function* asOneBatch(records: RawRecord[]): AsyncGenerator<RawRecord[]> {
  yield records;
}

async function open(source: Bytes, options: ReadOptions): Promise<RecordStream> {
  const { start, all } = await peekBytes(source, 4);
  if (!isZip(start)) return openText(decoded(all), options);
  const { readSheet } = await import("./workbook");
  const found = await readSheet(await readBytes(capped(all)), options);
  if (!found) throw new AppError("invalid", "No sheet of this workbook has a header row that names a known field.");
  const { records, ...layout } = found;
  return { format: "xlsx", ...layout, batches: asOneBatch(records) };
}

/** Streams the records of a file: JSON, JSON Lines or CSV of any size, gzipped or not, or a workbook within the limits. */
export function openRecords(source: Bytes, options: ReadOptions): Promise<RecordStream> {
  return open(decompressed(source), options);
}

export interface RecordList extends Layout {
  records: RawRecord[];
}

/** All the records of a request, within the limits on its size. */
export async function readRecords(source: Bytes, options: ReadOptions): Promise<RecordList> {
  const { batches, ...layout } = await open(capped(decompressed(capped(source))), options);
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
