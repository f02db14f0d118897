import { posix } from "node:path";
import { digestOf } from "@/lib/common/digest";
import { plural } from "@/lib/common/text";
import { placeOf } from "@/lib/core/delta/words";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import type { FileReading } from "@/lib/trials/formats/read-files";
import type { ImportOptions, Place, SourceFile } from "@/lib/trials/formats/reading";
import { importFiles } from "@/lib/trials/importing/import-files";
import type { ImportReply } from "@/lib/trials/reply-schemas";
import type { Fields, FileRow, Reading, RefusedRow, SentFile } from "../schemas";
import { digestOfAny } from "./runs-file";

export interface TrialFiles {
  file: SentFile;
  rows: FileRow[];
  /** Where each of `rows` is. */
  places: (Place & { file: string })[];
  sheets: string[];
  /** Of the files and their tasks. The trials are yet to be stored. */
  reply: ImportReply;
}

function readingOf(readings: FileReading[], { skill, agent, model, version, condition }: ImportOptions): Reading {
  const given = Object.entries({ skill, agent, model, version, condition }).filter(([, value]) => value);
  const { otherSheets: _, ...table } = readings.find((reading) => reading.table)?.table ?? {
    columns: [],
    otherSheets: [],
  };
  const format = [...new Set(readings.map((reading) => reading.format))].join(", ").slice(0, 200);
  return {
    ...table,
    format,
    given: Object.fromEntries(given.map(([name, value]) => [name, String(value).slice(0, 200)])),
  };
}

/** Reads files as one upload of trials. Their tasks, which no figure rests on, go straight to `takeTasks`. */
export async function readTrialFiles(
  files: SourceFile[],
  options: ImportOptions,
  takeTasks: (tasks: Fields[]) => Promise<IntakeResult>,
): Promise<TrialFiles> {
  const readings: FileReading[] = [];
  const reply = await importFiles(
    files,
    options,
    (_, tasks) => takeTasks(tasks),
    (reading) => readings.push(reading),
  );
  const [rows, places, digests]: [FileRow[], TrialFiles["places"], string[]] = [[], [], []];
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const { file, trials, refused, table } of readings) {
    const bytes = await (byPath.get(file) as SourceFile).read();
    digests.push(`${await digestOfAny(() => [bytes])}${table?.sheet ?? ""}`);
    for (const entry of [...trials, ...refused].sort((a, b) => (a.index ?? 0) - (b.index ?? 0))) {
      const { index, line, place } = entry;
      const where = [readings.length > 1 && file, placeOf(entry)].filter(Boolean).join(", ").slice(-2000) || "the file";
      const at = { index: rows.length, line, where };
      rows.push(
        "record" in entry
          ? { ...at, record: entry.record }
          : { ...at, field: entry.field ?? null, message: entry.message, cells: entry.cells },
      );
      places.push({ file, index, line, place });
    }
  }
  const more = readings.length > 1 ? ` and ${plural(readings.length - 1, "more file")}` : "";
  const name = `${posix.basename(readings[0]?.file ?? "").slice(-900) || "unnamed"}${more}`;
  const table = readings.find((reading) => reading.table?.sheet)?.table;
  return {
    file: { kind: "trials", name, digest: digestOf(digests.sort()), reading: readingOf(readings, options) },
    sheets: table?.sheet ? [table.sheet, ...table.otherSheets] : [],
    ...{ rows, places, reply },
  };
}

/** The refused rows by their own files and places, and the refused tasks. */
export function rejectionsIn(
  { places, reply }: TrialFiles,
  refused: Pick<RefusedRow, "index" | "field" | "message">[],
): ImportReply["rejected"] {
  return [
    ...refused.map(({ index, field, message }) => ({ file: "", ...places[index], field, message })),
    ...reply.rejected,
  ];
}
