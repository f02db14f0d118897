import { createReadStream } from "node:fs";
import { AppError, isAppError } from "@/lib/common/errors";
import { note } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { RECORD_FORMATS, type RecordFormat } from "@/lib/decoding/read-records";
import { TRANSCRIPT_FORMATS, type TranscriptFormat } from "@/lib/runs/transcripts/formats";
import { readTranscript } from "@/lib/runs/transcripts/read-transcript";
import type { Destination, FileRejection } from "./destination";
import { withRereadable } from "./input-file";
import { filesIn, isWorkbook, unknownFormat, whyNoLog } from "./inputs";
import { type LogOptions, sendLog } from "./send-log";
import type { TranscriptOptions, TranscriptRuns } from "./transcript-runs";

export interface InputOptions extends Omit<LogOptions, "format">, TranscriptOptions {
  format?: RecordFormat | TranscriptFormat;
}

export interface Sending {
  options: InputOptions;
  destination: Destination;
  reject(rejection: FileRejection): void;
  transcripts: TranscriptRuns;
  /** Of all logs; undefined until one has been read. */
  ignoredFields?: string[];
}

/** Sends a transcript or a log. Where it is neither, says why. */
async function sendFile(name: string, inFolder: boolean, sending: Sending): Promise<string | null> {
  const { options } = sending;
  const format = RECORD_FORMATS.find((known) => known === options.format);
  const transcriptFormat = TRANSCRIPT_FORMATS.find((known) => known === options.format);
  try {
    return await withRereadable(name, async (file, size) => {
      const transcript =
        !format &&
        !(await isWorkbook(file)) &&
        (await readTranscript(createReadStream(file), transcriptFormat, options.judge));
      if (transcript) {
        if (transcriptFormat && transcript.turns.length === 0)
          return `It has no turn in the format ${transcriptFormat}.`;
        await sending.transcripts.add({ name, file, inFolder }, transcript);
        return null;
      }
      const logOptions = { ...options, format, recall: await sending.destination.recall() };
      const why = format ? null : await whyNoLog(file, logOptions);
      if (why) return why;
      if (options.at || options.success !== undefined)
        note(`${name}: --at and --success are for transcripts, and leave this log as it is.`);
      const ignored = await sendLog({ name, file, size }, logOptions, sending.destination);
      sending.ignoredFields = [...new Set([...(sending.ignoredFields ?? []), ...ignored])];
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
