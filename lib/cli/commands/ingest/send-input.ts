import { createReadStream } from "node:fs";
import { SingleBar } from "cli-progress";
import { AppError, isAppError } from "@/lib/common/errors";
import { note, plain } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import type { Conventions } from "@/lib/decoding/conventions";
import { RECORD_FORMATS, type RecordFormat } from "@/lib/decoding/read-records";
import { TRANSCRIPT_FORMATS, type TranscriptFormat } from "@/lib/runs/transcripts/formats";
import { readTranscript } from "@/lib/runs/transcripts/read-transcript";
import type { Destination } from "./destination";
import { withRereadable } from "./input-file";
import { filesIn, unknownFormat, whyNoLog } from "./inputs";
import { type LogOptions, readLog } from "./read-log";
import type { FileRejection } from "./run-sender";
import { type TranscriptOptions, transcriptRuns } from "./transcript-runs";

export interface InputOptions extends Conventions, TranscriptOptions {
  format?: RecordFormat | TranscriptFormat;
}

export interface Sending {
  options: InputOptions;
  destination: Destination;
  reject(rejection: FileRejection): void;
  /** How many runs have come from transcripts. */
  uses: number;
}

async function sendLog(name: string, file: string, size: number, options: LogOptions, sending: Sending): Promise<void> {
  const bar = new SingleBar({ format: "{bar} {percentage}% {file}", stream: process.stderr, clearOnComplete: true });
  bar.start(size, 0, { file: plain(name) });
  try {
    for await (const entries of readLog(file, options, (bytes) => bar.update(bytes))) {
      for (const entry of entries) if ("message" in entry) sending.reject({ file: name, ...entry });
      await sending.destination.addLog(
        name,
        entries.filter((entry) => "value" in entry),
      );
    }
  } finally {
    bar.stop();
  }
}

/** Sends a transcript or a log. Where it is neither, says why. */
async function sendFile(name: string, inFolder: boolean, sending: Sending): Promise<string | null> {
  const { options } = sending;
  const format = RECORD_FORMATS.find((known) => known === options.format);
  const transcriptFormat = TRANSCRIPT_FORMATS.find((known) => known === options.format);
  try {
    return await withRereadable(name, async (file, size) => {
      const transcript = !format && (await readTranscript(createReadStream(file), transcriptFormat));
      if (transcript) {
        if (transcriptFormat && transcript.turns.length === 0)
          return `It has no turn in the format ${transcriptFormat}.`;
        const runs = await transcriptRuns({ name, file, quiet: inFolder }, transcript, options);
        sending.uses += runs.length;
        await sending.destination.addUses(name, runs);
        return null;
      }
      const why = format ? null : await whyNoLog(file);
      if (why) return why;
      if (options.at || options.success !== undefined)
        note(`${name}: --at and --success are for transcripts, and leave this log as it is.`);
      await sendLog(name, file, size, { ...options, format }, sending);
      return null;
    });
  } catch (error) {
    throw isAppError(error) ? new AppError(error.kind, `${name}: ${error.message}`) : error;
  }
}

/** A file must be of a known format. A folder may hold other files too, as agents' folders do. */
export async function sendInput(name: string, sending: Sending): Promise<void> {
  const files = await filesIn(name);
  if (!files) {
    const why = await sendFile(name, false, sending);
    if (why) throw unknownFormat(`${name}: ${why}`);
    return;
  }
  const skipped: string[] = [];
  for (const file of files) if (await sendFile(file, true, sending)) skipped.push(file);
  if (skipped.length === files.length) throw unknownFormat(`${name}: This folder holds no log or transcript.`);
  const others = skipped.length > 0 ? `, and skipped ${skipped.length} of no known format, such as ${skipped[0]}` : "";
  note(`${name}: read ${plural(files.length - skipped.length, "file")}${others}.`);
}
