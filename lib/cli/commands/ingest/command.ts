import { type Command, InvalidArgumentError, Option } from "commander";
import { AppError } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { answerNo, note, plain, print, printJson } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { RECORD_FORMATS } from "@/lib/decoding/read-records";
import { readTime } from "@/lib/decoding/times";
import type { ExecutionRecord } from "@/lib/runs/record";
import { TRANSCRIPT_FORMATS } from "@/lib/runs/transcripts/formats";
import { toServer, toViewer } from "./destination";
import type { FileRejection } from "./run-sender";
import { type InputOptions, type Sending, sendInput } from "./send-input";

interface Options extends Omit<InputOptions, "success"> {
  success?: string | true;
  dryRun?: boolean;
  json?: boolean;
}

function isoTime(written: string): string {
  const at = readTime(written);
  if (typeof at !== "number") throw new InvalidArgumentError("Write a past time, like 2026-12-01T09:30:00Z.");
  return new Date(at).toISOString();
}

/** `--success` may stand alone, and then the word after it is a file. */
function withOutcome(files: string[], given: Options["success"]): { files: string[]; success?: boolean } {
  if (typeof given !== "string") return { files, success: given };
  if (/^(true|false)$/i.test(given)) return { files, success: given.toLowerCase() === "true" };
  return { files: [given, ...files], success: true };
}

async function ingest(named: string[], options: Options): Promise<void> {
  const { files, success } = withOutcome(named, options.success);
  if (files.length === 0) throw new AppError("invalid", "Name a file or a folder, or - for standard input.");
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
    ? toViewer((run) => (options.json ? runs.push(run) : print(plain(JSON.stringify(run)))))
    : await toServer(reject);
  const sending: Sending = { options: { ...options, success }, destination, reject, uses: 0 };
  try {
    for (const file of files) await sendInput(file, sending);
  } finally {
    // What was read before a file failed is still sent.
    await destination.finish();
  }
  if (refusals > 0) answerNo();
  rejected.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.index - b.index);
  const { counts } = destination;
  const [a, u, d, r] = [counts.accepted, counts.updated, counts.duplicates, refusals].map((count) =>
    formatNumber(count),
  );
  if (options.json) printJson(options.dryRun ? { runs, rejected } : { ...counts, rejected });
  else if (!options.dryRun) print(`${a} accepted, ${u} updated, ${d} already known, ${r} rejected`);
  if (options.dryRun) note("Nothing was sent.");
  if (sending.uses > 0 && success === undefined)
    note(
      `A transcript does not say how a task went. Unless reported otherwise, ${plural(sending.uses, "run")} will show as usage, with no score; --success true or false settles that.`,
    );
  await destination.awaitScores();
}

export function define(command: Command): void {
  command
    .argument(
      "[file...]",
      "logs (JSON, JSON Lines, CSV), Claude Code or Codex transcripts, or folders of them; gzipped or not; - for standard input",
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
    .option("--at <time>", "when a stream with no times ran; else the file's time", isoTime)
    .option("--dry-run", "print the records that would be sent, and send nothing")
    .option("--json", "print the result as JSON")
    .action(ingest);
}
