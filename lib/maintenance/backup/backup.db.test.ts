import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ownTables } from "@/db/layout";
import { knownMigrations, migrate, schemaVersion } from "@/db/migrate";
import { testDatabase } from "@/db/testing/database";
import { tidyTables } from "@/db/upkeep";
import { createKey } from "@/lib/accounts/keys/create-key";
import { seededRandom } from "@/lib/common/random";
import { readBytes } from "@/lib/decoding/decode";
import { ingestRecords } from "@/lib/runs/ingest";
import { runsOf } from "@/lib/runs/testing/runs";
import { fillSample, sampleAdmin } from "../testing/sample";
import { dump } from "./dump";
import { lastBackup } from "./last-backup";
import { backUpForDay } from "./nightly";
import { openBackup } from "./read-backup";
import { restore } from "./restore";

const t = testDatabase({ keep: true });
const folder = mkdtempSync(path.join(tmpdir(), "skillgauge-backups-"));
let backup: Buffer;
let before: Record<string, unknown>;

const query = async (text: string) => (await t.database.executeSql(text)).rows;
const restoreBytes = async (bytes: Buffer, options = {}) =>
  restore(t.db, await openBackup([bytes]), { force: true, ...options });
const edited = (edit: (text: string) => string) =>
  gzipSync(Buffer.from(edit(gunzipSync(backup).toString("latin1")), "latin1"));

/** A digest of every table's rows. */
async function contents() {
  const digests = (await ownTables(t.db)).map(({ name }) => {
    const own = name === "audit_entries" ? "where action <> 'instance.restore'" : "";
    return `(select md5(string_agg(t::text, '' order by t::text)) from "${name}" t ${own}) as "${name}"`;
  });
  return (await query(`select ${digests.join()}`))[0];
}

beforeAll(async () => {
  await fillSample(t.db);
  before = await contents();
  backup = await readBytes(dump(t.database));
});
afterAll(() => rmSync(folder, { recursive: true }));

test("a backup covers every table, and none that is someone else's", async () => {
  const present = await query(
    "select tablename from pg_tables where schemaname = 'public' and tablename <> 'migrations'",
  );
  await query("create table visitors as select 1 as kept");
  expect((await ownTables(t.db)).map(({ name }) => name).sort()).toEqual(present.map((row) => row.tablename).sort());
  await restoreBytes(backup);
  expect(await query("select kept from visitors")).toEqual([{ kept: 1 }]);
});

test("a restore brings back every row, sequence and guard", async () => {
  await ingestRecords(t.db, await sampleAdmin(t.db), runsOf("sample/later", 3));
  await expect(restoreBytes(backup, { force: false })).rejects.toThrow(/--force/);
  await restoreBytes(backup);
  expect(await contents()).toEqual(before);
  expect((await createKey(t.db, await sampleAdmin(t.db), { name: "next", role: "reporter" })).id).toBe(2);
  await expect(query("delete from audit_entries")).rejects.toThrow(/append-only/);
  await expect(query("update keys set person_id = 'nobody'")).rejects.toThrow(/foreign key/);
});

test("a damaged, foreign or newer backup is refused and changes nothing", async () => {
  const kept = await contents();
  const flipped = Buffer.from(backup);
  flipped[flipped.length - 6] ^= 1;
  const cases: [Buffer, RegExp][] = [
    [Buffer.alloc(0), /not a file that/],
    [Buffer.from("skill,success\na,true\n"), /not a file that/],
    [backup.subarray(0, backup.length - 300), /cut off/],
    [flipped, /damaged/],
    [edited((text) => text.slice(0, text.lastIndexOf('{"rows"'))), /breaks off/],
    [edited((text) => `${text}more`), /follows its ending/],
    [edited((text) => text.replace("2026-11-10 12", "2026-77-10 12")), /damaged.*2026-77/],
    [edited((text) => text.replace('"actor"', '"a\\") from stdin; --"')), /has no column/],
    [edited((text) => text.replace(/"schema":\d+/, '"schema":9999')), /schema 9999.*nothing was changed/],
    [edited((text) => text.replace('"format":1', '"format":2')), /newer Skillgauge/],
  ];
  for (const [bytes, message] of cases) await expect(restoreBytes(bytes)).rejects.toThrow(message);
  expect(await contents()).toEqual(kept);
});

test("an older backup is migrated, and older code then leaves the database alone", async () => {
  const migrations = [...knownMigrations(), ["alter table executions rename column agent to harness"]];
  await restoreBytes(backup, { migrations });
  expect(await query("select count(*)::int as n from executions where harness is null")).toEqual([{ n: 60 }]);
  for (const attempt of [() => migrate(t.db), () => restoreBytes(backup), () => readBytes(dump(t.database))])
    await expect(attempt()).rejects.toThrow(/Upgrade Skillgauge/);
  expect(await schemaVersion(t.db)).toBe(migrations.length);
  await query(`delete from migrations where version = ${migrations.length}`);
});

test("a backup is of one moment, and holds up no writes while it is read", async () => {
  await restoreBytes(backup);
  const admin = await sampleAdmin(t.db);
  const random = seededRandom(1);
  const noise = Buffer.from(Uint8Array.from({ length: 1_500_000 }, () => random() * 256)).toString("hex");
  await t.database.executeSql("insert into blobs values ('large', decode($1, 'hex'))", [noise]);
  const kept = await contents();
  const pieces = [];
  let read = 0;
  for await (const piece of dump(t.database)) {
    pieces.push(piece);
    if (read < 100_000 && read + piece.length >= 100_000) await ingestRecords(t.db, admin, runsOf("sample/during", 5));
    read += piece.length;
  }
  expect(await contents()).not.toEqual(kept);
  await restoreBytes(Buffer.concat(pieces));
  expect(await contents()).toEqual(kept);
});

test("nightly backups are made once a day, and the newest seven kept", async () => {
  for (const name of ["mine.backup", "skillgauge-1970-01-01.backup.7.partial"])
    writeFileSync(path.join(folder, name), "");
  for (let day = 0; day < 9; day++) await backUpForDay(t.database, folder, day);
  const last = await lastBackup(t.db);
  await backUpForDay(t.database, folder, 8);
  expect(await lastBackup(t.db)).toEqual(last);
  expect(readdirSync(folder)).toEqual([
    "mine.backup",
    ...[3, 4, 5, 6, 7, 8, 9].map((day) => `skillgauge-1970-01-0${day}.backup`),
  ]);
});

test("upkeep gives the planner fresh statistics after a large intake, and then rests", async () => {
  await query("alter table executions set (autovacuum_enabled = false)");
  await ingestRecords(t.db, await sampleAdmin(t.db), runsOf("sample/many", 3000, 3000, { at: undefined }));
  expect(await tidyTables(t.db)).toContain("executions");
  expect(await query("select reltuples::int as n from pg_class where relname = 'executions'")).toEqual([{ n: 3060 }]);
  // PostgreSQL's connections report their counts late.
  if (t.database.driver === "pglite") expect(await tidyTables(t.db)).not.toContain("executions");
});
