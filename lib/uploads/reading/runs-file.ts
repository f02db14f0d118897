import { createHash } from "node:crypto";
import { digestOf } from "@/lib/common/digest";
import { isAppError } from "@/lib/common/errors";
import {
  type ColumnOptions,
  checkMap,
  headerFieldOf,
  namesIn,
  readColumns,
  SAMPLED_RECORDS,
} from "@/lib/decoding/columns";
import { ConventionSurvey, type Conventions } from "@/lib/decoding/conventions";
import { type Bytes, peek } from "@/lib/decoding/decode";
import type { Notes, RawRecord } from "@/lib/decoding/raw-record";
import { type Layout, openRecords, type ReadOptions } from "@/lib/decoding/read-records";
import { RecordReader, surveyRecords } from "@/lib/decoding/record-reader";
import { derivedId, fileDigest, idInFile, type Tally } from "@/lib/runs/derived-id";
import { executionRecords } from "@/lib/runs/record";
import type { FileRow, SentFile } from "../schemas";

type Batches<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;

export interface RunsFileOptions extends Conventions, ColumnOptions, Omit<ReadOptions, "fieldOf"> {
  name: string;
  tally: Tally;
  /** In place of `openRecords`, to hold the file to a request's limits. */
  open?(source: Bytes, options: ReadOptions): Promise<Layout & { batches: Batches<RawRecord> }>;
}

export interface RunsFile {
  /** Its conventions are settled once the first batch has been read. */
  file: SentFile;
  sheets: string[];
  batches: AsyncGenerator<FileRow[]>;
  notes(): Notes;
}

/** A file whose gzip is damaged is known by its bytes as they are, so that the rows before the damage can still be sent. */
export async function digestOfAny(source: () => Bytes): Promise<string> {
  return fileDigest(source()).catch(async (error: unknown) => {
    if (!isAppError(error) || error.kind !== "malformed") throw error;
    const hash = createHash("sha256");
    for await (const piece of source()) hash.update(piece);
    return hash.digest("hex").slice(0, 32);
  });
}

/**
 * A log's rows in batches, each with an id that the same file will give it again. Where the whole file must be known
 * first, to settle a date's order or to give its digest, it is read an extra time rather than held.
 */
export async function openRunsFile(source: () => Bytes, options: RunsFileOptions): Promise<RunsFile> {
  const { name, tally, open = openRecords } = options;
  const readOptions = { ...options, fieldOf: headerFieldOf(executionRecords, options) };
  const { batches: opened, ...layout } = await open(source(), readOptions);
  const { head, all } = await peek(opened, (seen) => seen.flat().length >= SAMPLED_RECORDS);
  const names = namesIn(layout.names, head.flat());
  if (layout.names) checkMap(options.map, names);
  const { type, columns, map } = readColumns(executionRecords, names, head.flat(), options);
  const reader = new RecordReader(type, layout, options);
  // Two sheets of one workbook are two files.
  const whole = await digestOfAny(source);
  const digest = layout.sheet ? digestOf([whole, layout.sheet]) : whole;
  const file: SentFile = {
    kind: "runs",
    name,
    digest,
    reading: { format: layout.format, sheet: layout.sheet, columns, map },
  };

  async function surveyed(): Promise<ConventionSurvey> {
    const survey = new ConventionSurvey();
    for await (const batch of (await open(source(), readOptions)).batches) surveyRecords(type, batch, survey);
    return survey;
  }

  async function* batches(): AsyncGenerator<FileRow[]> {
    for await (const batch of all) {
      const entries = reader.read(batch) ?? reader.readSurveyed(batch, await surveyed());
      Object.assign(file.reading, { dateOrder: reader.conventions.dateOrder, decimal: reader.conventions.decimal });
      yield entries.map((entry, at): FileRow => {
        if (!("value" in entry)) return { ...entry, cells: batch[at]?.fields ?? batch[at]?.cells };
        const { value, index, line } = entry;
        value.id ??= value.at ? derivedId(value, tally) : idInFile(digest, entry);
        return { index, line, record: value };
      });
    }
  }
  const sheets = layout.sheet ? [layout.sheet, ...(layout.otherSheets ?? [])] : [];
  return { file, sheets, batches: batches(), notes: () => reader.notes };
}
