import path from "node:path";
import { type Command, Option } from "commander";
import { defineUploadFlags, noteIgnored, noteUpload, ownUploads, printMoves, senderOf } from "@/lib/cli/uploading";
import { callApi, findServer } from "@/lib/client/client";
import { formatNumber } from "@/lib/common/format";
import { answerNo, note, plain, print, printJson } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { CONDITIONS } from "@/lib/core/delta/trial";
import { placeOf } from "@/lib/core/delta/words";
import type { Rejection } from "@/lib/decoding/raw-record";
import { localFiles } from "@/lib/trials/formats/local-files";
import type { ImportOptions, SourceFile } from "@/lib/trials/formats/reading";
import { previewImport } from "@/lib/trials/importing/preview-import";
import type { ImportReply } from "@/lib/trials/reply-schemas";
import type { Sent } from "@/lib/uploads/reading/part-sender";
import { recallFrom } from "@/lib/uploads/reading/remembered-map";
import { readTrialFiles, rejectionsIn } from "@/lib/uploads/reading/trial-files";
import type { Choice } from "@/lib/uploads/schemas";
import { printDeltas } from "./deltas";

const REFUSALS_SHOWN = 50;

type Flags = ImportOptions & Choice & { skillVersion?: string; dryRun?: boolean; json?: boolean };

function shortPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith("..") ? file : relative;
}

function printReply(reply: ImportReply, verb: string): void {
  for (const { file, message } of reply.warnings) note(`warning: ${shortPath(file)}: ${message}`);
  for (const refusal of reply.rejected.slice(0, REFUSALS_SHOWN)) {
    const parts = [shortPath(refusal.file), placeOf(refusal), refusal.field, refusal.message];
    note(`refused: ${parts.filter(Boolean).join(": ")}`);
  }
  if (reply.rejected.length > REFUSALS_SHOWN)
    note(`…and ${reply.rejected.length - REFUSALS_SHOWN} more; --json lists them all.`);
  for (const [kind, { accepted, updated, duplicates }] of [
    ["Trials", reply],
    ["Tasks", reply.tasks],
  ] as const) {
    if (accepted + updated + duplicates === 0) continue;
    print(
      `${kind}: ${formatNumber(accepted)} ${verb}, ${formatNumber(updated)} updated, ${formatNumber(duplicates)} already known.`,
    );
  }
  const skills = reply.skills.length === 1 ? `the skill ${reply.skills[0]}` : plural(reply.skills.length, "skill");
  print(
    plain(`Read ${plural(reply.files.length, "file")} on ${skills}; ${formatNumber(reply.rejected.length)} refused.`),
  );
}

async function send(files: SourceFile[], options: ImportOptions & Choice): Promise<ImportReply & Sent> {
  const server = await findServer();
  const own = await ownUploads(server);
  const read = await readTrialFiles(files, { ...options, recall: recallFrom(own, "trials") }, (tasks) => {
    note(`Sending ${plural(tasks.length, "task")}…`);
    // A task sent again replaces itself, so a retry is safe.
    return callApi(server, "/tasks", { json: tasks, query: { format: "json" }, retries: 2 });
  });
  const refused: Rejection[] = [];
  const sender = senderOf(server, read.file, options, (rejection) => refused.push(rejection));
  await sender.add(read.rows);
  await sender.finish();
  noteUpload(read.file.name, sender.sent);
  return { ...read.reply, ...sender.sent, rejected: rejectionsIn(read, refused) };
}

async function run(paths: string[], { skillVersion, dryRun, json, ...given }: Flags): Promise<void> {
  const [files, options] = [await localFiles(paths), { ...given, version: skillVersion }];
  const preview = dryRun ? await previewImport(files, options) : null;
  const reply: ImportReply & Partial<Sent> = preview ?? (await send(files, options));
  noteIgnored(reply.files.length === 1 ? shortPath(reply.files[0]?.file ?? "") : "Some files", reply.ignoredFields);
  if (json) printJson(reply);
  else printReply(reply, preview ? "valid" : "added");
  if (!json && reply.moves) printMoves(reply.moves);
  if (!json && preview && preview.accepted > 0) printDeltas(preview);
  if (reply.rejected.length > 0) answerNo();
}

export function defineImport(command: Command): void {
  defineUploadFlags(command)
    .description("Import results and tasks: skill-creator, claude plugin eval, Harbor, Tessl, JSON Lines, CSV or .xlsx")
    .argument("<path...>", "files or folders")
    .option("--skill <id>", "the skill that they evaluate")
    .option("--agent <name>", "for trials that name none")
    .option("--model <name>", "for trials that name none")
    .option("--skill-version <version>", "for trials that name none (default: the skill's newest)")
    .addOption(new Option("--condition <name>", "the condition of a Harbor job").choices(CONDITIONS))
    .addOption(new Option("--decimal <mark>", "where 1.234 could mean either").choices(["point", "comma"]))
    .addOption(new Option("--date-order <order>", "where 03/04/2026 could mean either").choices(["dmy", "mdy"]))
    .option("--dry-run", "print the files' deltas and store nothing; needs no server")
    .option("--json", "print the reply as JSON")
    .action(run);
}
