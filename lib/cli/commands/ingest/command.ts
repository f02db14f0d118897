import { type Command, InvalidArgumentError, Option } from "commander";
import { defineUploadFlags, printMoves, uploadId } from "@/lib/cli/uploading";
import { AppError } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { answerNo, note, plain, print, printJson } from "@/lib/common/terminal";
import { RECORD_FORMATS } from "@/lib/decoding/read-records";
import { readTime } from "@/lib/decoding/times";
import type { ExecutionRecord } from "@/lib/runs/record";
import { TRANSCRIPT_FORMATS } from "@/lib/runs/transcripts/formats";
import type { Choice } from "@/lib/uploads/schemas";
import { type FileRejection, toServer, toViewer } from "./destination";
import { type InputOptions, type Sending, sendInput } from "./send-input";
import { DEFAULT_JUDGE_TOKENS, TranscriptRuns } from "./transcript-runs";
import { undo } from "./undo";

interface Options extends Omit<InputOptions, "success">, Choice {
  undo?: number;
  success?: string | true;
  dryRun?: boolean;
  json?: boolean;
}

function isoTime(written: string): string {
  const at = readTime(written);
  if (typeof at !== "number") throw new InvalidArgumentError("Write a past time, like 2026-12-01T09:30:00Z.");
  return new Date(at).toISOString();
}

function tokenBudget(written: string): number {
  if (!/^[1-9]\d{0,11}$/.test(written)) throw new InvalidArgumentError("Write a whole number of tokens, like 200000.");
  return Number(written);
}

/** `--success` may stand alone, and then the word after it is a file. */
function withOutcome(files: string[], given: Options["success"]): { files: string[]; success?: boolean } {
  if (typeof given !== "string") return { files, success: given };
  if (/^(true|false)$/i.test(given)) return { files, success: given.toLowerCase() === "true" };
  return { files: [given, ...files], success: true };
}

async function ingest(named: string[], options: Options): Promise<void> {
  const { files, success } = withOutcome(named, options.success);
  if (options.undo) {
    if (files.length > 0)
      throw new AppError("invalid", "--undo takes no file. To put a file in an upload's place, use --replace.");
    return undo(options.undo, options);
  }
  if (files.length === 0) throw new AppError("invalid", "Name a file or a folder, or - for standard input.");
  if (options.judge && !options.dryRun) (await import("@/lib/model/configured-model")).requireModel();
  const rejected: FileRejection[] = [];
  const runs: ExecutionRecord[] = [];
  let refusals = 0;
  const reject = (rejection: FileRejection): void => {
    const { file, line, field, message } = rejection;
    refusals++;
    if (options.json) rejected.push(rejection);
    else note(`${file}${line ? `:${line}` : ""}: ${field ? `${field}: ` : ""}${message}`);
  };
  const destination = options.dryRun
    ? toViewer((run) => (options.json ? runs.push(run) : print(plain(JSON.stringify(run)))), reject)
    : await toServer(reject, options);
  const transcripts = new TranscriptRuns({ ...options, success });
  const sending: Sending = { options: { ...options, success }, destination, reject, transcripts };
  let judged: object;
  try {
    for (const file of files) await sendInput(file, sending);
  } finally {
    // What was read before a file failed is still sent.
    judged = await transcripts.send(destination);
  }
  if (refusals > 0) answerNo();
  rejected.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.index - b.index);
  const { counts, uploads } = destination;
  const { ignoredFields } = sending;
  const moves = uploads[0]?.moves;
  const ofLogs = uploads.length > 0 && {
    upload: uploads[0]?.upload,
    uploads: uploads.length > 1 ? uploads.map(({ upload }) => upload) : undefined,
    overlaps: uploads.flatMap(({ overlaps }) => overlaps),
    moves,
  };
  if (options.replace && !options.dryRun && !ofLogs)
    note(`Transcripts are no uploads, so upload ${options.replace} was not replaced.`);
  const [a, u, d, r] = [counts.accepted, counts.updated, counts.duplicates, refusals].map((count) =>
    formatNumber(count),
  );
  if (options.json)
    printJson(
      options.dryRun
        ? { runs, rejected, ignoredFields, ...judged }
        : { ...counts, rejected, ignoredFields, ...ofLogs, ...judged },
    );
  else if (!options.dryRun) print(`${a} accepted, ${u} updated, ${d} already known, ${r} rejected`);
  if (moves && !options.json) printMoves(moves);
  if (options.dryRun) note("Nothing was sent.");
  await destination.awaitScores();
}

export function define(command: Command): void {
  defineUploadFlags(command)
    .argument(
      "[file...]",
      "logs (JSON, JSON Lines, CSV, .xlsx), Claude Code or Codex transcripts, or folders of them; gzipped or not; - for standard input",
    )
    .addOption(
      new Option("--format <format>", "where the content does not tell").choices([
        ...RECORD_FORMATS,
        ...TRANSCRIPT_FORMATS,
      ]),
    )
    .addOption(
      new Option("--date-order <order>", "whether 03/04/2026 has the day or the month first").choices(["dmy", "mdy"]),
    )
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, where 1.234 could mean either").choices(["point", "comma"]),
    )
    .option("--success [true|false]", "the outcome of every run in the transcripts")
    .addOption(
      new Option(
        "--judge",
        "have the configured model read each use that has no outcome; with --dry-run, only estimate",
      ).conflicts("success"),
    )
    .option("--max-tokens <count>", `the judge's budget (default: ${DEFAULT_JUDGE_TOKENS})`, tokenBudget)
    .option("--at <time>", "when a stream with no times ran; else the file's time", isoTime)
    .addOption(
      new Option("--undo <upload>", "withdraw an upload of runs or of trials")
        .argParser(uploadId)
        .conflicts(["replace", "add"]),
    )
    .option("--dry-run", "print the records that would be sent, or what --undo would move, and change nothing")
    .option("--json", "print the result as JSON")
    .action(ingest);
}
