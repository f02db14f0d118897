import path from "node:path";
import { type Command, Option } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { formatNumber } from "@/lib/common/format";
import { answerNo, note, plain, print, printJson } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { CONDITIONS } from "@/lib/core/delta/trial";
import { placeOf } from "@/lib/core/delta/words";
import { localFiles } from "@/lib/trials/formats/local-files";
import type { ImportOptions } from "@/lib/trials/formats/reading";
import { importFiles, type Sink } from "@/lib/trials/importing/import-files";
import { previewImport } from "@/lib/trials/importing/preview-import";
import type { ImportReply } from "@/lib/trials/reply-schemas";
import { printDeltas } from "./deltas";

const REFUSALS_SHOWN = 50;

type Flags = ImportOptions & { skillVersion?: string; dryRun?: boolean; json?: boolean };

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

async function serverSink(): Promise<Sink> {
  const server = await findServer();
  return (kind, records) => {
    note(`Sending ${plural(records.length, kind.slice(0, -1))}…`);
    // Every record has an id by now, so sending one twice is safe.
    return callApi(server, `/${kind}`, { json: records, query: { format: "json" }, retries: 2 });
  };
}

async function run(paths: string[], { skillVersion, dryRun, json, ...given }: Flags): Promise<void> {
  const [files, options] = [await localFiles(paths), { ...given, version: skillVersion }];
  const preview = dryRun ? await previewImport(files, options) : null;
  const reply = preview ?? (await importFiles(files, options, await serverSink()));
  if (json) printJson(reply);
  else printReply(reply, preview ? "valid" : "added");
  if (!json && preview && preview.accepted > 0) printDeltas(preview);
  if (reply.rejected.length > 0) answerNo();
}

export function defineImport(command: Command): void {
  command
    .description("Import results and tasks: skill-creator, claude plugin eval, Harbor, Tessl, JSON Lines or CSV")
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
