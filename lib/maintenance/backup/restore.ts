import { sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "@/db/connection";
import { copyInto } from "@/db/copy";
import { errorCode } from "@/db/errors";
import { copyTarget, ownNames, ownTables, quoted } from "@/db/layout";
import { takeLock } from "@/db/locks";
import { applyMigrations, knownMigrations, newerSchema, schemaVersion } from "@/db/migrate";
import { arrayOf } from "@/db/unnest";
import { SYSTEM } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError, messageOf } from "@/lib/common/errors";
import { type BackupSummary, damaged } from "./format";
import type { OpenBackup } from "./read-backup";

/** Whether anyone has put anything in it. A first start alone leaves two keys and a policy. */
export async function holdsData(db: Db): Promise<boolean> {
  if ((await schemaVersion(db)) === 0) return false;
  const query = sql`select exists (select from skills) or exists (select from people) or (select count(*) > 2 from keys) as used`;
  return (await oneRow<{ used: boolean }>(db, query)).used;
}

async function dropEverything(tx: Db, migrations: string[][]): Promise<void> {
  for (const kind of ["table", "function", "type"] as const) {
    const names = [...ownNames(kind, migrations), ...(kind === "table" ? ["migrations"] : [])];
    if (names.length > 0) await tx.execute(sql.raw(`drop ${kind} if exists ${names.map(quoted).join(", ")} cascade`));
  }
  // Queued jobs name rows that are about to go.
  await tx.execute(sql`drop schema if exists pgboss cascade`);
}

/** Tables come in any order, so their references are checked once all are in. */
async function withoutForeignKeys<T>(tx: Db, tables: string[], load: () => Promise<T>): Promise<T> {
  const keys = await rows<{ owner: string; name: string; rule: string }>(
    tx,
    sql`select conrelid::regclass::text as owner, conname as name, pg_get_constraintdef(oid) as rule
        from pg_constraint where contype = 'f' and conrelid = any(${arrayOf("regclass", tables.map(quoted))})`,
  );
  for (const { owner, name } of keys) await tx.execute(sql.raw(`alter table ${owner} drop constraint ${quoted(name)}`));
  const loaded = await load();
  for (const { owner, name, rule } of keys)
    await tx.execute(sql.raw(`alter table ${owner} add constraint ${quoted(name)} ${rule}`));
  return loaded;
}

async function loadRows(tx: Db, backup: OpenBackup, migrations: string[][]): Promise<BackupSummary> {
  const tables = new Map((await ownTables(tx, migrations)).map(({ name, columns }) => [name, columns]));
  for (const { name, columns } of backup.manifest.tables) {
    const unknown = columns.find((column) => !tables.get(name)?.includes(column));
    if (unknown !== undefined) throw damaged(`schema ${backup.manifest.schema} has no column ${name}.${unknown}`);
  }
  const { summary, sequences } = await withoutForeignKeys(tx, [...tables.keys()], () =>
    backup.read((table, bytes) => copyInto(tx, copyTarget(table), bytes)),
  );
  for (const [name, value] of Object.entries(sequences))
    await tx.execute(sql`select setval(${quoted(name)}::text::regclass, ${value})`);
  return summary;
}

/**
 * Replaces the database's contents with the backup's, in one transaction. The tables are made as they were when the
 * backup was, filled, and then migrated like any other database of that age.
 */
export async function restore(
  db: Db,
  backup: OpenBackup,
  { force = false, migrations = knownMigrations() } = {},
): Promise<BackupSummary> {
  const { schema, createdAt } = backup.manifest;
  if (schema > migrations.length) throw newerSchema("backup", schema, migrations.length);
  const summary = await db
    .transaction(async (tx) => {
      await takeLock(tx, "migration");
      const present = await schemaVersion(tx);
      if (present > migrations.length) throw newerSchema("database", present, migrations.length);
      if (!force && (await holdsData(tx)))
        throw new AppError("conflict", "The database already holds data. Add --force to replace all of it.");
      if (present > 0) await dropEverything(tx, migrations.slice(0, present));
      await applyMigrations(tx, migrations.slice(0, schema));
      const loaded = await loadRows(tx, backup, migrations.slice(0, schema));
      await applyMigrations(tx, migrations);
      await audit(tx, SYSTEM, { action: "instance.restore", subject: "instance", after: { backup: createdAt } });
      return loaded;
    })
    .catch((error: Error) => {
      const isBadData = /^(22|23|42P01|42701|42809)/.test(errorCode(error) ?? "");
      throw isBadData ? damaged(messageOf(error.cause ?? error)) : error;
    });
  for (const { name } of await ownTables(db, migrations)) await db.execute(sql.raw(`analyze ${quoted(name)}`));
  return summary;
}
