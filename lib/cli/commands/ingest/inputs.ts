import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { AppError, isAppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import { type ColumnOptions, headerFieldOf, namesIn, readColumns, SAMPLED_RECORDS } from "@/lib/decoding/columns";
import { isZip, peek, readBytes } from "@/lib/decoding/decode";
import { openRecords } from "@/lib/decoding/read-records";
import { executionRecords } from "@/lib/runs/record";
import { FORMATS } from "@/lib/runs/transcripts/formats";

const NAMES_SHOWN = 20;

const KNOWN = [
  'execution logs (JSON, JSON Lines, CSV or .xlsx with "skill" and "success")',
  ...Object.values(FORMATS).map(({ title }) => title),
].join("; ");

export function unknownFormat(cause: string): AppError {
  return new AppError("unsupported", `${cause} The known formats: ${KNOWN}.`);
}

/** The files under a folder that might be logs or transcripts, in order; null for anything but a folder. */
export async function filesIn(name: string): Promise<string[] | null> {
  if (name === "-" || !(await stat(name)).isDirectory()) return null;
  const entries = await readdir(name, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && /\.(jsonl|ndjson|json|csv|tsv|xlsx)(\.gz|\.zst)?$/i.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
}

export async function isWorkbook(file: string): Promise<boolean> {
  return isZip(await readBytes(createReadStream(file, { end: 3 })));
}

/** Why a file is no execution log, or null if it is one. Its records may still be faulty, each in its own way. */
export async function whyNoLog(
  file: string,
  { sheet, ...options }: ColumnOptions & { sheet?: string } = {},
): Promise<string | null> {
  const fieldOf = headerFieldOf(executionRecords, options);
  const source = createReadStream(file);
  try {
    const { batches, names: header } = await openRecords(source, { fieldOf, sheet });
    const records = (await peek(batches, (seen) => seen.flat().length >= SAMPLED_RECORDS)).head.flat();
    const names = namesIn(header, records);
    const { columns } = readColumns(executionRecords, names, records, options);
    // Many a file has a "status" that reads as an outcome, so a guess at that alone makes no log.
    const isLog = columns.some(({ name, field }) => field === "skill" || fieldOf(name) === "success");
    if (isLog || records.length === 0) return null;
    const broken = records.find((raw) => raw.problem);
    if (broken) return `Line ${broken.line}: ${broken.problem}.`;
    return `No record names a skill or an outcome. It has ${names.slice(0, NAMES_SHOWN).map(quote).join(", ")}; --map "COLUMN=skill" says which is which.`;
  } catch (error) {
    if (isAppError(error)) return error.message;
    throw error;
  } finally {
    source.destroy();
  }
}
