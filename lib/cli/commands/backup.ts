import { existsSync, statSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { openDatabase } from "@/db/open";
import { findServer, send } from "@/lib/client/client";
import { AppError, isAppError } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { dataDir } from "@/lib/common/settings/paths";
import { note, plain, print, printJson } from "@/lib/common/terminal";
import { dump } from "@/lib/maintenance/backup/dump";
import { noteBackup } from "@/lib/maintenance/backup/last-backup";
import { type SavedBackup, saveBackup } from "@/lib/maintenance/backup/save-backup";
import { formatBytes } from "@/lib/maintenance/format-bytes";

async function fromDatabase(file: string, url?: string): Promise<SavedBackup> {
  const database = await openDatabase({ url, dataDir: dataDir(), purpose: "backup" });
  try {
    const saved = await saveBackup(dump(database), file);
    // A replica, or a role that only reads, is a fine source.
    await noteBackup(database.db, saved).catch(() => note("The status page will not list this backup."));
    return saved;
  } finally {
    await database.close();
  }
}

async function* bodyOf(response: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body as unknown as AsyncIterable<Uint8Array>;
  } catch {
    throw new AppError("unavailable", "The server broke off the backup. Its log has the cause.");
  }
}

async function backUp(file: string): Promise<SavedBackup> {
  const { SKILLGAUGE_URL, DATABASE_URL } = process.env;
  if (DATABASE_URL && !SKILLGAUGE_URL) return fromDatabase(file, DATABASE_URL);
  const isEmbedded = !SKILLGAUGE_URL && existsSync(path.join(dataDir(), "database"));
  // Only a running server can read its embedded database. A stopped one's address may now be another's.
  let response: Response;
  try {
    response = await send(await findServer(), "/backup");
  } catch (refusal) {
    if (!isEmbedded || !isAppError(refusal) || (refusal.extra.status && refusal.kind !== "unauthenticated"))
      throw refusal;
    // If the folder is in use, the server that refused was its own, and the refusal says what is needed.
    return fromDatabase(file).catch((error: unknown) =>
      Promise.reject(
        isAppError(error) && error.kind === "conflict" && refusal.extra.status && /is using/.test(error.message)
          ? refusal
          : error,
      ),
    );
  }
  return saveBackup(bodyOf(response), file);
}

export function define(command: Command): void {
  command
    .argument("<file>", "where to write it; it holds secrets, so only its owner may read it")
    .option("--json", "print the result as JSON")
    .addHelpText("after", "\nIt reads the server in SKILLGAUGE_URL, else DATABASE_URL, else this machine's Skillgauge.")
    .action(async (given: string, { json }: { json?: boolean }) => {
      const file = path.resolve(given);
      if (!existsSync(path.dirname(file))) throw new AppError("invalid", `There is no folder ${path.dirname(file)}.`);
      if (existsSync(file) && !statSync(file).isFile()) throw new AppError("invalid", `${file} is not a plain file.`);
      const saved = await backUp(file);
      if (json) return printJson(saved);
      print(`Backed up ${formatNumber(saved.rows)} rows to ${plain(file)} (${formatBytes(saved.bytes)}).`);
    });
}
