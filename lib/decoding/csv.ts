import { pipeline, Readable } from "node:stream";
import { type Parser, parse } from "csv-parse";
import { parse as parseSync } from "csv-parse/sync";
import { AppError, messageOf } from "@/lib/common/errors";
import { limit } from "@/lib/common/settings/limits";
import { plural, quote } from "@/lib/common/text";
import { bestHeader, type FieldOf, HEADER_WITHIN_LINES, rowRecord } from "./header";
import type { RawRecord } from "./raw-record";

const DELIMITERS = [",", ";", "\t", "|"];
const LINE_BREAK = /\r\n|\n|\r/g;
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

export function findHeader(start: string, fieldOf: FieldOf, anyHeader?: boolean): CsvHeader | null {
  const lines = start.split(LINE_BREAK, HEADER_WITHIN_LINES).flatMap((text, index) =>
    DELIMITERS.map((delimiter) => ({
      line: index + 1,
      delimiter,
      names: cellsOf(text, delimiter).map((name) => name.trim()),
    })),
  );
  return bestHeader(lines, fieldOf, anyHeader);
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

/** A stray quote runs on to the next one. What it swallows has a row's worth of delimiters for each line break. */
function swallowedRows(cells: string[], { names, delimiter }: CsvHeader, line: number): string | undefined {
  const perRow = names.length - 1;
  for (const [column, cell] of cells.entries()) {
    const counts = cell.split(LINE_BREAK).map((text) => text.split(delimiter).length - 1);
    const breaks = counts.length - 1;
    const isExact = counts.reduce((sum, count) => sum + count) === breaks * perRow;
    if (perRow === 0 || breaks === 0 || !(isExact || counts.filter((count) => count === perRow).length > 1)) continue;
    return `Line ${line}: a quote in the column ${quote(names[column])} runs on to line ${line + breaks}, and its cell swallowed what look like ${plural(breaks, "row")}. If the quote is a stray, remove it or double it.`;
  }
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
    const record = rowRecord(cells, header.names, line);
    const breaks = cells.join().match(LINE_BREAK)?.length ?? 0;
    if (record) batch.push(breaks > 0 ? { ...record, warning: swallowedRows(cells, header, line) } : record);
    line += 1 + breaks;
    if (batch.length < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (unreadable) batch.push({ line, problem: `${unreadable}, so the rest of the file was not read.` });
  yield batch;
}
