import { createReadStream } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { openDatabase } from "@/db/open";
import { AppError } from "@/lib/common/errors";
import { formatNumber, formatTime } from "@/lib/common/format";
import { log } from "@/lib/common/settings/log";
import { dataDir } from "@/lib/common/settings/paths";
import { note, plain, print, printJson } from "@/lib/common/terminal";
import { openBackup } from "@/lib/maintenance/backup/read-backup";
import { restore } from "@/lib/maintenance/backup/restore";
import { type LocalKeyState, restoreLocalKeys } from "@/lib/maintenance/backup/restore-local-keys";

/** A running process would go on answering from what it holds in memory. */
async function refuseWhileInUse(db: Db): Promise<void> {
  const { used } = await oneRow<{ used: boolean }>(
    db,
    sql`select count(*) > 0 as used from pg_stat_activity where datname = current_database() and application_name = 'skillgauge'`,
  );
  if (used)
    throw new AppError("conflict", "A Skillgauge server or worker is using this database. Stop them all first.");
}

const KEY_NOTES: Record<LocalKeyState["state"], string> = {
  works: "still works.",
  written: "is new, for commands on this machine. That key's earlier secret works too.",
  foreign: "belongs to another database and does not work with this one. Set SKILLGAUGE_KEY for commands.",
  missing: "was not written: the backup has no such key, or it was revoked.",
};

async function run(file: string, { force, json }: { force?: boolean; json?: boolean }): Promise<void> {
  // Making the tables is no news to whoever asked for a restore.
  if (!process.env.SKILLGAUGE_LOG_LEVEL) log.level = "warn";
  const url = process.env.DATABASE_URL;
  const backup = await openBackup(createReadStream(file));
  const database = await openDatabase({ url, dataDir: dataDir(), purpose: "restore" });
  try {
    if (url) await refuseWhileInUse(database.db);
    const summary = await restore(database.db, backup, { force });
    // With a URL, this machine's keys may be those of an embedded database that is still wanted.
    const localKeys = await restoreLocalKeys(database.db, dataDir(), { replace: !url });
    if (json) return printJson({ ...summary, localKeys });
    const target = url ? "PostgreSQL" : plain(dataDir());
    print(`Restored ${formatNumber(summary.rows)} rows from ${formatTime(summary.createdAt)} UTC into ${target}.`);
    note("Keys and passwords work as they did when the backup was made.");
    for (const { file, state } of localKeys) note(`${plain(path.join(dataDir(), file))} ${KEY_NOTES[state]}`);
  } finally {
    await database.close();
  }
}

export function define(command: Command): void {
  command
    .argument("<file>", "a file that `skillgauge backup` made")
    .option("--force", "replace a database that already holds data")
    .option("--json", "print the result as JSON")
    .addHelpText("after", "\nIt writes to DATABASE_URL, else to the embedded database. Stop the server first.")
    .action(run);
}
