import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import type { Database, Db } from "./connection";
import { type Engine, RestartingEngine } from "./embedded-engine";
import { exportEmbedded, SPOOL } from "./export-embedded";
import { lockFolder } from "./folder-lock";

export async function wrapPglite(
  client: Engine,
  onDisk?: { folder: string; unlock(): Promise<void> },
): Promise<Database> {
  await client.exec("set time zone 'UTC'");
  return {
    db: drizzle({ client: client as PGlite, casing: "snake_case" }) as unknown as Db,
    driver: "pglite",
    async executeSql(text, values) {
      // Only `exec` takes several statements, and only `query` takes parameters.
      if (values?.length) return client.query(text, values);
      return { rows: (await client.exec(text)).flatMap((result) => result.rows) };
    },
    exportTables: (targets) => exportEmbedded(client, onDisk?.folder, targets),
    async close() {
      await client.close();
      await onDisk?.unlock();
    },
  };
}

/** Builds the cluster beside its place, so that a crash halfway leaves nothing that looks like a database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}

export async function openEmbedded(dataDir: string): Promise<Database> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataDir);
  try {
    const folder = path.join(dataDir, "database");
    if (!existsSync(folder)) await createCluster(folder);
    await rm(path.join(folder, SPOOL), { recursive: true, force: true });
    return await wrapPglite(await RestartingEngine.open(folder), { folder, unlock });
  } catch (error) {
    await unlock();
    throw error;
  }
}
