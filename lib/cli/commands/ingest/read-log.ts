import { createReadStream } from "node:fs";
import { ConventionSurvey, type Conventions } from "@/lib/decoding/conventions";
import type { Rejection } from "@/lib/decoding/raw-record";
import { openRecords, type RecordFormat } from "@/lib/decoding/read-records";
import { type Placed, RecordReader, surveyRecords } from "@/lib/decoding/record-type";
import { derivedId, fileDigest, idInFile } from "@/lib/runs/derived-id";
import { type ExecutionRecord, executionRecords } from "@/lib/runs/record";
import { DiskTally } from "./disk-tally";

export interface LogOptions extends Conventions {
  format?: RecordFormat;
}

export type LogEntry = Placed<ExecutionRecord> | Rejection;

const { fieldOf } = executionRecords;

async function surveyed(file: string, format: RecordFormat): Promise<ConventionSurvey> {
  const survey = new ConventionSurvey();
  const { batches } = await openRecords(createReadStream(file), { format, fieldOf });
  for await (const batch of batches) surveyRecords(executionRecords, batch, survey);
  return survey;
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
  const reader = new RecordReader(executionRecords, { format, delimiter }, options);
  const tally = new DiskTally();
  let digest: string | undefined;
  try {
    for await (const batch of batches) {
      const entries: LogEntry[] = [];
      for (const raw of batch) {
        const entry = reader.read(raw) ?? reader.readSurveyed(raw, await surveyed(file, format));
        entries.push(entry);
        if (!("value" in entry)) continue;
        const { value } = entry;
        if (!value.id && !value.at) digest ??= await fileDigest(createReadStream(file));
        value.id ??= value.at ? derivedId(value, tally.count) : idInFile(digest as string, entry);
      }
      onProgress(source.bytesRead);
      yield entries;
    }
  } finally {
    tally.close();
  }
}
