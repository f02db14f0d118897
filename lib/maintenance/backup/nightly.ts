import { mkdir, readdir, rm } from "node:fs/promises";
import path from "node:path";
import { sql } from "drizzle-orm";
import type { Database } from "@/db/connection";
import type { Job } from "@/db/jobs";
import { formatDay, today } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { log } from "@/lib/common/settings/log";
import { dump } from "./dump";
import { noteBackup } from "./last-backup";
import { holdsData } from "./restore";
import { DRAFT_ENDING, saveBackup } from "./save-backup";

const NIGHTLY = /^skillgauge-\d{4}-\d\d-\d\d\.backup$/;

export function backupsKept(): number {
  const text = process.env.SKILLGAUGE_BACKUPS_KEPT || "7";
  if (!/^\d+$/.test(text))
    throw new AppError("invalid", `SKILLGAUGE_BACKUPS_KEPT must be a whole number, not "${text}".`);
  return Number(text);
}

/** Makes the day's backup unless it exists, and then drops the oldest. An empty database displaces none. */
export async function backUpForDay(database: Database, folder: string, day = today()): Promise<void> {
  const name = `skillgauge-${formatDay(day)}.backup`;
  if (backupsKept() === 0 || !(await holdsData(database.db))) return;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const present = await readdir(folder);
  if (present.includes(name)) return;
  const remove = (file: string): Promise<void> => rm(path.join(folder, file), { force: true });
  for (const file of present) if (file.startsWith("skillgauge-") && file.endsWith(DRAFT_ENDING)) await remove(file);
  const saved = await saveBackup(dump(database), path.join(folder, name));
  await noteBackup(database.db, saved);
  log.info({ file: saved.file, bytes: saved.bytes }, "backup made");
  const newestFirst = present.filter((file) => NIGHTLY.test(file)).sort((a, b) => b.localeCompare(a));
  for (const file of newestFirst.slice(backupsKept() - 1)) await remove(file);
}

/** Only for the embedded database: PostgreSQL has its own upkeep, and its operator's backups. */
export function embeddedJobs(database: Database, dataDir: string): Job[] {
  const folder = path.resolve(process.env.SKILLGAUGE_BACKUP_DIR || path.join(dataDir, "backups"));
  return [
    // Hourly, since a laptop may be asleep at night. All but the day's first find the work done.
    { name: "nightly-backup", cron: "30 * * * *", catchUp: true, run: () => backUpForDay(database, folder) },
    { name: "vacuum", cron: "45 3 * * *", run: (db) => db.execute(sql`vacuum (analyze)`) },
  ];
}
