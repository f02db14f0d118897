import { constants } from "node:fs";
import { copyFile, mkdir, readdir } from "node:fs/promises";
import path from "node:path";
import pLimit from "p-limit";
import type { Engine } from "./embedded-engine";

const LOG_SEGMENT = /^[0-9A-F]{24}$/;

/**
 * Copies an embedded database while no statement runs. The copy is what a killed process would leave, so opening it
 * recovers every commit. `except` names a folder to leave out.
 */
export async function copyCluster(client: Engine, from: string, to: string, except: string): Promise<void> {
  await client.transaction(async (tx) => {
    const { rows } = await tx.query<{ first: string; last: string }>(
      "select redo_wal_file as first, pg_walfile_name(pg_current_wal_insert_lsn()) as last from pg_control_checkpoint()",
    );
    const [{ first, last }] = rows as [{ first: string; last: string }];
    const isNeeded = (name: string): boolean => !LOG_SEGMENT.test(name) || (name >= first && name <= last);
    const files: string[] = [];
    async function list(folder: string): Promise<void> {
      await mkdir(path.join(to, folder), { recursive: true, mode: 0o700 });
      for (const entry of await readdir(path.join(from, folder), { withFileTypes: true })) {
        const name = path.join(folder, entry.name);
        if (entry.isDirectory() && name !== except) await list(name);
        else if (entry.isFile() && isNeeded(entry.name)) files.push(name);
      }
    }
    await list("");
    const inTurn = pLimit(4);
    // All must have ended before a failure lets the caller remove the copy.
    const copied = await Promise.allSettled(
      files.map((name) => inTurn(copyFile, path.join(from, name), path.join(to, name), constants.COPYFILE_FICLONE)),
    );
    for (const outcome of copied) if (outcome.status === "rejected") throw outcome.reason;
  });
}
