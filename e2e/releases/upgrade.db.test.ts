import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { copyTarget } from "@/db/layout";
import { knownMigrations, migrate, schemaVersion } from "@/db/migrate";
import { testDatabase } from "@/db/testing/database";
import { openBackup } from "@/lib/maintenance/backup/read-backup";
import { restore } from "@/lib/maintenance/backup/restore";
import { verifyReceipt } from "@/lib/runs/receipts/verify-receipt";
import { backedUpRows } from "./backed-up-rows";
import { migrationDigests } from "./migration-digests";
import { keptFile, keptJson, RELEASES } from "./releases";
import { sampleFigures, sampleReceipt } from "./sample/figures";
import { signInAsCurator } from "./sample/names";

const t = testDatabase();

/** A migration that renames or rewrites a released column must say here how to read its old values back. */
async function rowsNow(table: { name: string; columns: string[] }): Promise<string[]> {
  const pieces = [];
  for await (const { bytes } of t.database.exportTables([copyTarget(table)])) pieces.push(bytes);
  return Buffer.concat(pieces).toString().split("\n");
}

const UPGRADES = {
  async "restoring its backup"(bytes: Buffer) {
    await restore(t.db, await openBackup([bytes]), { force: true });
  },
  async "starting on its database"(bytes: Buffer) {
    const backup = await openBackup([bytes]);
    await t.database.executeSql("drop schema public cascade");
    await t.database.executeSql("create schema public");
    await restore(t.db, backup, { migrations: knownMigrations().slice(0, backup.manifest.schema) });
    await migrate(t.db);
  },
};

test("the first release is kept", () => expect(RELEASES).toContain("0.1.0"));

describe.each(RELEASES)("release %s", (release) => {
  test("its migrations are unedited", () => {
    const released = keptJson(release, "migrations");
    expect(migrationDigests().slice(0, released.length)).toEqual(released);
  });

  test("its receipt verifies", () => {
    const receipt = keptJson(release, "receipt");
    expect(verifyReceipt(receipt)).toMatchObject({ valid: true, executionScore: receipt.executionScore });
    expect(verifyReceipt(receipt).unchecked.join()).toMatch(
      receipt.statementDigest ? /not signed/ : /Its skill and globalP90/,
    );
  });

  test.each(Object.keys(UPGRADES))("%s keeps every row, figure, key and password", async (way) => {
    const bytes = readFileSync(keptFile(release, "sample.backup"));
    await UPGRADES[way](bytes);
    expect(await schemaVersion(t.db)).toBe(knownMigrations().length);
    for (const table of await backedUpRows(bytes)) {
      expect(table.rows, table.name).not.toEqual([]);
      const now = await rowsNow(table);
      const lost = table.rows.filter((row) => !now.includes(row));
      expect(lost, `rows lost from ${table.name}`).toEqual([]);
    }
    expect(await sampleFigures(t.db)).toMatchObject(keptJson(release, "figures"));
    expect(await sampleReceipt(t.db)).toMatchObject(keptJson(release, "receipt"));
    expect(await signInAsCurator(t.db)).not.toEqual([]);
  });
});
