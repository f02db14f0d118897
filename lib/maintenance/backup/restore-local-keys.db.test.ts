import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { rotateKey } from "@/lib/accounts/keys/manage-keys";
import { ensureLocalKey } from "@/lib/accounts/local-keys";
import { readLocalFile, writeLocalFile } from "@/lib/common/settings/local-server";
import { restoreLocalKeys } from "./restore-local-keys";

const t = testDatabase();

test("a new folder gets secrets of its own for the same keys, and the old secrets keep working", async () => {
  const folder = mkdtempSync(path.join(tmpdir(), "restored-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const states = async (replace = true) =>
    (await restoreLocalKeys(t.db, folder, { replace })).map(({ state }) => state);
  expect(await states()).toEqual(["missing", "missing"]);
  const old = {};
  for (const role of ["admin", "reporter"] as const)
    old[role] = (await ensureLocalKey(t.db, role, { keep: async () => {} })).generated;
  expect([await states(), await states()]).toEqual([
    ["written", "written"],
    ["works", "works"],
  ]);
  for (const role of ["admin", "reporter"] as const)
    expect(await actorOfKey(t.db, await readLocalFile(folder, `${role}.key`))).toEqual(
      await actorOfKey(t.db, old[role]),
    );

  const added = await readLocalFile(folder, "reporter.key");
  await rotateKey(t.db, SYSTEM, (await actorOfKey(t.db, added)).key.id);
  for (const secret of [added, old.reporter]) await expect(actorOfKey(t.db, secret)).rejects.toThrow("not known");
  await writeLocalFile(folder, "reporter.key", "another database's");
  expect([await states(false), await states()]).toEqual([
    ["works", "foreign"],
    ["works", "written"],
  ]);
});
