import { createReadStream, type ReadStream } from "node:fs";
import path from "node:path";
import { SingleBar } from "cli-progress";
import { noteIgnored } from "@/lib/cli/uploading";
import { note, plain } from "@/lib/common/terminal";
import { quote } from "@/lib/common/text";
import { spelling } from "@/lib/decoding/record-type";
import { openRunsFile, type RunsFileOptions } from "@/lib/uploads/reading/runs-file";
import type { Reading } from "@/lib/uploads/schemas";
import type { Destination } from "./destination";
import { DiskTally } from "./disk-tally";

export type LogOptions = Pick<RunsFileOptions, "format" | "dateOrder" | "decimal" | "map" | "recall" | "sheet">;

function noteColumns(name: string, { columns }: Reading): void {
  const taken = columns.filter((column) => column.field && spelling(column.name) !== spelling(column.field));
  if (taken.length > 0)
    note(`${name}: read ${taken.map((column) => `${quote(column.name)} as ${column.field}`).join(", ")}.`);
}

/** Streams one log to the destination. Gives the fields that were ignored. */
export async function sendLog(
  { name, file, size }: { name: string; file: string; size: number },
  options: LogOptions,
  destination: Destination,
): Promise<string[]> {
  const [tally, streams] = [new DiskTally(), [] as ReadStream[]];
  const bar = new SingleBar({ format: "{bar} {percentage}% {file}", stream: process.stderr, clearOnComplete: true });
  const source = (): ReadStream => streams[streams.push(createReadStream(file)) - 1] as ReadStream;
  try {
    const log = await openRunsFile(source, {
      ...options,
      name: name === "-" ? "standard input" : path.basename(name),
      tally: tally.count,
    });
    noteColumns(name, log.file.reading);
    let isEmpty = true;
    const batches = async function* (): typeof log.batches {
      bar.start(size, 0, { file: plain(name) });
      for await (const rows of log.batches) {
        bar.update(streams[0]?.bytesRead ?? 0);
        if (rows.length > 0) isEmpty = false;
        yield rows;
      }
      bar.stop();
    };
    await destination.addLog(name, log.file, batches());
    const { ignoredFields, warnings } = log.notes();
    noteIgnored(name, ignoredFields);
    if (isEmpty) note(`warning: ${name}: It holds no rows.`);
    for (const warning of warnings) note(`warning: ${name}: ${warning}`);
    return ignoredFields;
  } finally {
    bar.stop();
    tally.close();
    for (const stream of streams) stream.destroy();
  }
}
