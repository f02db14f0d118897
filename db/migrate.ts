import path from "node:path";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { AppError } from "@/lib/common/errors";
import { log } from "@/lib/common/settings/log";
import { packageRoot } from "@/lib/common/settings/paths";
import { type Db, oneRow } from "./connection";
import { takeLock } from "./locks";

/** The statements of each migration, oldest first. A schema's version is how many of them it has had. */
export function knownMigrations(): string[][] {
  return readMigrationFiles({
    migrationsFolder: path.join(/* turbopackIgnore: true */ packageRoot(), "db", "migrations"),
  }).map((file) => file.sql);
}

export async function schemaVersion(db: Db): Promise<number> {
  const { present } = await oneRow<{ present: boolean }>(
    db,
    sql`select to_regclass('migrations') is not null as present`,
  );
  return present ? (await oneRow<{ count: number }>(db, sql`select count(*) from migrations`)).count : 0;
}

export function newerSchema(what: "database" | "backup", version: number, known: number): AppError {
  return new AppError(
    "conflict",
    `The ${what} has schema ${version}, and this Skillgauge knows only ${known}. Upgrade Skillgauge; nothing was changed.`,
  );
}

/** The caller holds the migration lock. */
export async function applyMigrations(tx: Db, migrations: string[][]): Promise<void> {
  await tx.execute(sql`
    create table if not exists migrations (version integer primary key, applied_at timestamptz not null default now())`);
  const version = await schemaVersion(tx);
  if (version > migrations.length) throw newerSchema("database", version, migrations.length);
  for (const [index, statements] of migrations.entries()) {
    if (index < version) continue;
    // Making a new database is no news.
    log[version === 0 ? "debug" : "info"]({ schema: index + 1 }, "migrating");
    for (const statement of statements) await tx.execute(sql.raw(statement));
    await tx.execute(sql`insert into migrations (version) values (${index + 1})`);
  }
}

/** All or nothing, and once however many processes start together. */
export async function migrate(db: Db, migrations = knownMigrations()): Promise<void> {
  await db.transaction(async (tx) => {
    await takeLock(tx, "migration");
    await applyMigrations(tx, migrations);
  });
}
