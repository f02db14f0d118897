import { zipSync } from "fflate";
import { AppError, isAppError, messageOf } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { quote } from "@/lib/common/text";
import { bestHeader, type FieldOf, HEADER_WITHIN_LINES, rowRecord } from "./header";
import type { RawRecord } from "./raw-record";
import { zipTree } from "./skills/zip-tree";

/** The reader fills every gap, so one cell far out would take gigabytes. */
const MOST_CELLS = 8_000_000;
const NEEDED = /^(xl\/.*\.(xml|rels)|\[Content_Types\]\.xml)$/;

type Cell = string | number | boolean;

/** The size of the grid that the reader would build for a sheet. Empty cells that only have a style add rows alone. */
function gridOf(xml: string): number {
  let [lastRow, height, width] = [0, 0, 0];
  for (const [tag, name] of xml.matchAll(/<(?:\w+:)?(row|c)\s[^<]*/g)) {
    for (const [, address = ""] of tag.matchAll(/\s(?:\w+:)?r\s*=\s*["']([^"']*)/g)) {
      const [, letters = "", digits] = /^([A-Z]*)(\d+)$/.exec(address) ?? [];
      if (!digits) throw new Error(`${quote(address)} is not a cell's address`);
      lastRow = Math.max(lastRow, Number(digits));
      if (name === "row" || /^[^>]*\/>\s*$/.test(tag)) continue;
      height = lastRow;
      width = Math.max(
        width,
        [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
      );
    }
  }
  return Math.max(2 * lastRow, height * width);
}

function tooLarge(): AppError {
  return new AppError(
    "too_large",
    `The workbook is over the limit of ${describeLimit("requestBytes", "bytes")}, after decompression. Save the sheet as CSV.`,
  );
}

/** The workbook packed again from the parts that were measured, so that the reader can meet no others. */
async function withinLimits(bytes: Buffer): Promise<Uint8Array> {
  const parts = (await zipTree(bytes, limit("requestRecords"))).entries.filter(({ path }) => NEEDED.test(path));
  if (!parts.some(({ path }) => path === "xl/workbook.xml"))
    throw new AppError("unsupported", "This is a zip archive, but no .xlsx workbook. Save the sheet as .xlsx or CSV.");
  if (parts.reduce((sum, part) => sum + part.size, 0) > limit("requestBytes")) throw tooLarge();
  const files: Record<string, Uint8Array> = {};
  let cells = 0;
  for (const { path, read } of parts) {
    files[path] = await read();
    cells += gridOf(Buffer.from(files[path]).toString());
  }
  if (cells > MOST_CELLS)
    throw new AppError(
      "too_large",
      "The workbook's sheets span millions of cells. Delete what lies outside the table.",
    );
  return zipSync(files, { level: 0 });
}

/** A date has no zone in a workbook, and is a float: it is read as UTC, to the second. */
function cellOf(value: unknown): Cell {
  if (!(value instanceof Date)) return (value as Cell | null) ?? "";
  const time = new Date(Math.round(value.getTime() / 1000) * 1000);
  if (Number.isNaN(time.getTime())) return "not a date";
  const [day = "", clock = ""] = time.toISOString().split(/[T.]/);
  if (time.getUTCFullYear() <= 1904) return clock;
  return clock === "00:00:00" ? day : `${day}T${clock}Z`;
}

async function sheetsOf(bytes: Buffer): Promise<{ sheet: string; data: unknown[][] }[]> {
  try {
    const { default: readWorkbook } = await import("read-excel-file/node");
    return await readWorkbook(Buffer.from(await withinLimits(bytes)));
  } catch (error) {
    throw isAppError(error) ? error : new AppError("malformed", `The workbook is damaged: ${messageOf(error)}`);
  }
}

export interface Sheet {
  sheet: string;
  names: string[];
  records: RawRecord[];
  /** Other sheets that have known columns too. */
  otherSheets: string[];
}

/** The rows of the sheet asked for, or of the first with the most known columns. Null if none has a header. */
export async function readSheet(
  bytes: Buffer,
  options: { fieldOf: FieldOf; sheet?: string; anyHeader?: boolean },
): Promise<Sheet | null> {
  const sheets = await sheetsOf(bytes);
  if (options.sheet !== undefined && !sheets.some(({ sheet }) => sheet === options.sheet)) {
    const names = sheets.map(({ sheet }) => quote(sheet)).join(", ");
    throw new AppError("invalid", `The workbook has no sheet ${quote(options.sheet)}. It has ${names}.`);
  }
  // One stored text may fill any number of cells.
  const length = (sum: number, cell: unknown): number => sum + (typeof cell === "string" ? cell.length : 0);
  if (
    sheets.reduce((sum, { data }) => data.reduce((within, row) => row.reduce(length, within), sum), 0) >
    limit("requestBytes")
  )
    throw tooLarge();
  const tables = sheets.flatMap(({ sheet, data }) => {
    const lines = data
      .slice(0, HEADER_WITHIN_LINES)
      .map((row, index) => ({ line: index + 1, names: row.map((cell) => String(cellOf(cell)).trim()) }));
    const header = bestHeader(lines, options.fieldOf, options.anyHeader);
    return header ? [{ sheet, data, header }] : [];
  });
  const [table] = tables
    .filter(({ sheet }) => (options.sheet ?? sheet) === sheet)
    .sort((a, b) => b.header.known - a.header.known);
  if (!table) return null;
  const { names, line } = table.header;
  const records = table.data.slice(line).flatMap((row, at) => rowRecord(row.map(cellOf), names, line + 1 + at) ?? []);
  if (records.length > limit("requestRecords"))
    throw new AppError("too_large", `The sheet is over the limit of ${describeLimit("requestRecords", "records")}.`);
  const otherSheets = tables.filter((other) => other !== table && other.header.known > 1).map(({ sheet }) => sheet);
  return { sheet: table.sheet, names, records, otherSheets };
}
