import { createReadStream } from "node:fs";
import { ConventionSurvey, type Conventions } from "@/lib/decoding/conventions";
import type { Rejection } from "@/lib/decoding/raw-record";
import { openRecords, type RecordFormat } from "@/lib/decoding/read-records";
import type { Placed } from "@/lib/decoding/record-type";
import { derivedId, fileDigest, idInFile } from "@/lib/runs/derived-id";
import { type ExecutionRecord, executionRecords } from "@/lib/runs/record";
import { DiskTally } from "./disk-tally";

export interface LogOptions extends Conventions {
  format?: RecordFormat;
}

export type LogEntry = Placed<ExecutionRecord> | Rejection;

const { fieldOf } = executionRecords;

async function surveyed(file: string, format: RecordFormat, given: Conventions): Promise<Conventions> {
  const survey = new ConventionSurvey();
  const { batches } = await openRecords(createReadStream(file), { format, fieldOf });
  for await (const batch of batches) for (const raw of batch) executionRecords.survey(raw, survey);
  return survey.settle(given);
}

/**
 * A log's records in batches, each with an id that the same file will give it again. Where the whole file must be
 * known first, to settle a date's order or to give its digest, it is read an extra time rather than held.
 */
export async function* readLog(
  file: string,
  options: LogOptions,
  onProgress: (bytes: number) => void,
): AsyncGenerator<LogEntry[]> {
  const source = createReadStream(file);
  const { format, delimiter, batches } = await openRecords(source, { format: options.format, fieldOf });
  let conventions: Conventions = {
    dateOrder: options.dateOrder,
    decimal: options.decimal,
    semicolons: delimiter === ";",
  };
  let settled = format === "csv";
  if (settled) conventions = await surveyed(file, format, conventions);
  const tally = new DiskTally();
  let digest: string | undefined;
  let index = 0;
  try {
    for await (const batch of batches) {
      const entries: LogEntry[] = [];
      for (const raw of batch) {
        let read = executionRecords.read(raw, conventions);
        if (!("value" in read) && read.ambiguous && !settled) {
          [conventions, settled] = [await surveyed(file, format, conventions), true];
          read = executionRecords.read(raw, conventions);
        }
        const place = { index: index++, line: raw.line };
        if (!("value" in read)) {
          entries.push({ ...place, field: read.field, message: read.message });
          continue;
        }
        const { value } = read;
        if (!value.id && !value.at) digest ??= await fileDigest(createReadStream(file));
        value.id ??= value.at ? derivedId(value, tally.count) : idInFile(digest as string, place);
        entries.push({ ...place, value });
      }
      onProgress(source.bytesRead);
      yield entries;
    }
  } finally {
    tally.close();
  }
}
