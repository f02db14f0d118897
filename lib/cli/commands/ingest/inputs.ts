import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { AppError, isAppError } from "@/lib/common/errors";
import { openRecords } from "@/lib/decoding/read-records";
import { executionRecords } from "@/lib/runs/record";
import { FORMATS } from "@/lib/runs/transcripts/formats";

const { fieldOf } = executionRecords;
const RECORDS_TO_TELL = 200;

const KNOWN = [
  'execution logs (JSON, JSON Lines or CSV with "skill" and "success")',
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
    .filter((entry) => entry.isFile() && /\.(jsonl|ndjson|json|csv|tsv)(\.gz)?$/i.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
}

/** Why a file is no execution log, or null if it is one. Its records may still be faulty, each in its own way. */
export async function whyNoLog(file: string): Promise<string | null> {
  const source = createReadStream(file);
  let [seen, problem] = [0, undefined as string | undefined];
  try {
    for await (const batch of (await openRecords(source, { fieldOf })).batches) {
      for (const raw of batch) {
        problem ??= raw.problem && `Line ${raw.line}: ${raw.problem}.`;
        if (Object.keys(raw.fields ?? {}).some((name) => /^(skill|success)$/.test(fieldOf(name) ?? ""))) return null;
        seen++;
      }
      if (seen >= RECORDS_TO_TELL) break;
    }
  } catch (error) {
    if (isAppError(error)) return error.message;
    throw error;
  } finally {
    source.destroy();
  }
  return seen === 0 ? null : (problem ?? "No record names a skill or an outcome.");
}
