import type { Db } from "@/db/connection";
import { readSetting, writeSetting } from "@/db/settings";

const SETTING = "last-backup";

export interface LastBackup {
  at: string;
  bytes: number;
  /** Null for a download. */
  file: string | null;
}

export function lastBackup(db: Db): Promise<LastBackup | null> {
  return readSetting<LastBackup | null>(db, SETTING, null);
}

export function noteBackup(db: Db, { bytes, file }: Omit<LastBackup, "at">): Promise<void> {
  return writeSetting(db, SETTING, { at: new Date().toISOString(), bytes, file } satisfies LastBackup);
}
