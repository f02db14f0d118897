import { realpath } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { type Command, Option } from "commander";
import { emptyReply, type ImportReply, importOptionsSchema } from "@/lib/catalog/importing/incoming";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { sha256 } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { foldCase } from "@/lib/common/skill-id";
import { answerNo, note, plain, print, printJson } from "@/lib/common/terminal";
import { PROVENANCES } from "@/lib/core/quality/quality";
import { checkoutOf, type GitUrl, parseGitUrl, withClone } from "@/lib/decoding/skills/git";
import { openPath } from "@/lib/decoding/skills/open-path";
import { partsOfCatalog, partsOfTree, type Reading } from "./parts";

interface Options {
  owner?: string;
  provenance?: string;
  sync?: boolean;
  json?: boolean;
}

type Outcome = ImportReply & { retired?: string[] };

const RETRIES = 2;

async function importPath(
  server: Server,
  path: string,
  options: Options,
  clone?: GitUrl & { root: string },
): Promise<Outcome> {
  const upload = await openPath(path, { source: clone?.root });
  const checkout = upload.root ? await checkoutOf(upload.root) : null;
  const repository = (clone ?? checkout?.remote)?.repository;
  const prefix = checkout?.prefix ?? "";
  const owner =
    options.owner ?? (await callApi<{ owner: string | null }>(server, "/collections/owner")).owner ?? clone?.owner;
  // A digest, since a path on this machine is no business of the server's.
  const collection = sha256(
    JSON.stringify([repository ?? resolve(upload.root ?? path), prefix, foldCase(owner ?? "")]),
  ).slice(0, 32);
  const query = parse(importOptionsSchema, {
    owner,
    provenance: options.provenance,
    repository,
    commit: checkout?.commit,
    collection,
  });

  const outcome: Outcome = emptyReply();
  const reading: Reading = { ids: [], rejected: outcome.rejected, warnings: outcome.warnings };
  const parts =
    "tree" in upload
      ? partsOfTree(upload.tree, query, prefix, clone?.repository ?? path, reading)
      : partsOfCatalog(upload.catalog, query, reading);
  for await (const { progress, locate = String, ...part } of parts) {
    const reply = await callApi<ImportReply>(server, "/skills", { ...part, query, retries: RETRIES });
    outcome.imported += reply.imported;
    outcome.unchanged += reply.unchanged;
    outcome.skills = outcome.skills.concat(reply.skills);
    // A server of release 0.1.0 sends none.
    outcome.blocked = outcome.blocked.concat(reply.blocked ?? []);
    outcome.merges.push(...reply.merges);
    for (const kind of ["rejected", "warnings"] as const)
      outcome[kind].push(...reply[kind].map((notice) => ({ ...notice, path: locate(notice.path) })));
    note(`Sent ${progress} skills.`);
  }
  // The server reads each folder again, and so repeats what was noticed here.
  outcome.warnings = [
    ...new Map(
      outcome.warnings.map((notice) => [JSON.stringify([notice.skill ?? notice.path, notice.message]), notice]),
    ).values(),
  ];
  if (!options.sync) return outcome;
  const unread = outcome.warnings.find(({ message }) => message.startsWith("Could not be read"));
  if (unread) throw new AppError("invalid", `Imported, but nothing was retired. ${unread.path}: ${unread.message}`);
  return {
    ...outcome,
    ...(await callApi<{ retired: string[] }>(server, "/collections/sync", {
      json: { collection, keep: reading.ids },
      retries: RETRIES,
    })),
  };
}

function importClone(server: Server, url: GitUrl, options: Options): Promise<Outcome> {
  note(`Cloning ${url.repository}…`);
  return withClone(url, async (root, within) => {
    const folder = await realpath(join(root, within)).catch(() => "");
    if (!`${folder}${sep}`.startsWith(`${await realpath(root)}${sep}`))
      throw new AppError("not_found", `${url.repository} has no folder ${within}.`);
    return importPath(server, folder, options, { ...url, root });
  });
}

function printOutcome(
  { imported, unchanged, rejected, warnings, blocked, merges, retired }: Outcome,
  server: Server,
): void {
  for (const { skill, path, message } of warnings) print(plain(`warning  ${skill ?? path}: ${message}`));
  for (const { skill, path, message } of rejected) print(plain(`rejected ${skill} (${path || "."}): ${message}`));
  for (const id of blocked) print(plain(`blocked  ${id}: its safety or executability is 0`));
  for (const id of retired ?? []) print(plain(`retired  ${id}`));
  for (const { from, into } of merges)
    print(plain(`Runs logged as ${from} may belong to ${into}. Merge them at ${server.url}/curate/names`));
  print(
    `${imported} imported, ${unchanged} unchanged, ${rejected.length} rejected${retired ? `, ${retired.length} retired` : ""}.`,
  );
}

async function run(source: string, options: Options): Promise<void> {
  parse(importOptionsSchema, options);
  const server = await findServer();
  const url = parseGitUrl(source);
  const outcome = url ? await importClone(server, url, options) : await importPath(server, source, options);
  if (options.json) printJson(outcome);
  else printOutcome(outcome, server);
  if (outcome.rejected.length > 0) answerNo();
}

export function define(command: Command): void {
  command
    .argument(
      "<path-or-git-url>",
      "a folder tree, zip, tar.gz or catalog JSON; or a git URL, with #ref for a branch, tag or commit",
    )
    .option(
      "--owner <owner>",
      "the owner of every skill; by default an author's namespace, a git URL's owner, or the enclosing folder",
    )
    .addOption(new Option("--provenance <kind>", "who wrote them; community by default").choices(PROVENANCES))
    .option("--sync", "retire skills that an earlier import of this source brought and that it no longer has")
    .option("--json", "print JSON")
    .action(run);
}
