import { pipeline, Readable } from "node:stream";
import { type Parser, parse } from "csv-parse";
import { parse as parseSync } from "csv-parse/sync";
import { AppError, messageOf } from "@/lib/common/errors";
import { limit } from "@/lib/common/settings/limits";
import type { RawRecord } from "./raw-record";

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_WITHIN_LINES = 40;
/** Past what could be waiting in the stream's buffers. */
const MOST_CELLS = 4_000_000;
const BATCH = 500;
const LENIENT = { relax_column_count: true, relax_quotes: true, record_delimiter: ["\r\n", "\n", "\r"] };

export interface CsvHeader {
  line: number;
  delimiter: string;
  names: string[];
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return (parseSync(line, { ...LENIENT, delimiter, ltrim: true }) as string[][])[0] ?? [];
  } catch {
    return [];
  }
}

/** The line and delimiter that give the most known field names, so that a title above the header is passed over. */
export function findHeader(start: string, fieldOf: (name: string) => string | undefined): CsvHeader | null {
  let best: CsvHeader | null = null;
  let mostKnown = 0;
  for (const [index, text] of start.split(/\r\n|\n|\r/, HEADER_WITHIN_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = cellsOf(text, delimiter).map((name) => name.trim());
      const known = new Set(names.map(fieldOf).filter(Boolean)).size;
      if (known > mostKnown) [best, mostKnown] = [{ line: index + 1, delimiter, names }, known];
    }
  }
  const repeated = best?.names.find((name, i, names) => fieldOf(name) && names.indexOf(name) !== i);
  if (repeated)
    throw new AppError("invalid", `Line ${best?.line}: the column "${repeated}" appears twice. Remove one.`);
  return best;
}

async function* afterLine(texts: AsyncIterable<string>, count: number): AsyncGenerator<string> {
  let start: string | null = "";
  for await (const text of texts) {
    if (start === null) {
      yield text;
      continue;
    }
    start += text;
    const skipped = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\n|\\r(?=[^\\n]))){${count}}`).exec(start);
    if (!skipped) continue;
    yield start.slice(skipped[0].length);
    start = null;
  }
}

/** The parser bounds a row's text but not its cells, and millions of empty ones would take all memory. */
async function* narrow(texts: AsyncIterable<string>, delimiter: string, parser: Parser): AsyncGenerator<string> {
  let [rows, cells] = [0, 0];
  for await (const text of texts) {
    if (parser.info.records > rows) [rows, cells] = [parser.info.records, 0];
    if (cells > MOST_CELLS) throw new AppError("too_large", `Row ${rows + 1} has millions of cells.`);
    for (let at = text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, at + 1)) cells++;
    yield text;
  }
}

function toRecord(cells: string[], names: string[], line: number): RawRecord | null {
  const filled = cells.filter((cell) => cell.trim() !== "");
  const isRepeatedHeader = names.every((name, i) => cells[i]?.trim() === name);
  const isComment = filled.length === 1 && cells[0]?.startsWith("#");
  if (filled.length === 0 || isRepeatedHeader || isComment) return null;
  if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
    return {
      line,
      problem: `The row has ${cells.length} cells and the header ${names.length}. Quote a cell that holds the delimiter.`,
    };
  }
  return { line, fields: Object.fromEntries(cells.slice(0, names.length).map((cell, i) => [names[i], cell])) };
}

export async function* csvRecords(texts: AsyncIterable<string>, header: CsvHeader): AsyncGenerator<RawRecord[]> {
  let unreadable: string | undefined;
  const parser = parse({
    ...LENIENT,
    delimiter: header.delimiter,
    ltrim: header.delimiter !== "\t",
    max_record_size: limit("requestBytes"),
    // With quotes relaxed, only a quote left open to the end can fail; the rows before it must still arrive.
    skip_records_with_error: true,
    on_skip: (error) => {
      unreadable = error?.code === "CSV_QUOTE_NOT_CLOSED" ? "A quote opens here and never closes" : messageOf(error);
    },
  });
  let line = header.line + 1;
  let batch: RawRecord[] = [];
  for await (const cells of pipeline(
    Readable.from(narrow(afterLine(texts, header.line), header.delimiter, parser)),
    parser,
    () => {},
  ) as AsyncIterable<string[]>) {
    const record = toRecord(cells, header.names, line);
    if (record) batch.push(record);
    line += 1 + (cells.join().match(/\r\n|\n|\r/g)?.length ?? 0);
    if (batch.length < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (unreadable) batch.push({ line, problem: `${unreadable}, so the rest of the file was not read.` });
  yield batch;
}
