import type { PGlite } from "@electric-sql/pglite";
import type { SQL } from "drizzle-orm";
import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";
import type { Sql } from "postgres";
import { AppError } from "@/lib/common/errors";
import { singleton } from "@/lib/common/singleton";

/** The database, or a transaction on it. Inside a transaction use only its `tx`: the outer one hangs PGlite. */
export type Db = PgDatabase<PgQueryResultHKT>;

/** Part of the `index`th exported table, in COPY's text format. It may end within a row. */
export interface ExportedPiece {
  index: number;
  bytes: Buffer;
}

export interface Database {
  db: Db;
  driver: "pglite" | "postgres";
  /** The connection string, on PostgreSQL. */
  url?: string;
  /** Plain SQL, for libraries that bring their own. */
  executeSql(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
  /** Streams tables as they all stood at one moment. Each target is SQL: a table and its columns. */
  exportTables(targets: string[]): AsyncGenerator<ExportedPiece>;
  close(): Promise<void>;
}

const current = singleton<{ database?: Database }>("database", () => ({}));

export function setCurrentDatabase(database: Database): void {
  current.database = database;
}

export function currentDatabase(): Database {
  if (!current.database) throw new AppError("unavailable", "The database is not open. Start with `skillgauge serve`.");
  return current.database;
}

/** The driver's own client, or for a transaction its connection. */
export function clientOf(db: Db): Sql | PGlite {
  return (db as unknown as { session: { client: Sql | PGlite } }).session.client;
}

export function isEmbedded(db: Db): boolean {
  return !("unsafe" in clientOf(db));
}

/** The rows of a raw statement, alike on both drivers. `bigint` reads as a number; cast `numeric` to `float8`. */
export async function rows<Row>(db: Db, query: SQL): Promise<Row[]> {
  const result = (await db.execute(query)) as Row[] | { rows: Row[] };
  return Array.isArray(result) ? result : result.rows;
}

/** The row of a statement that always gives one. */
export async function oneRow<Row>(db: Db, query: SQL): Promise<Row> {
  return only(await rows<Row>(db, query));
}

export function only<Row>([row]: Row[]): Row {
  if (row === undefined) throw new Error("The statement returned no row.");
  return row;
}

/** Several reads that must agree with each other. */
export function inSnapshot<T>(db: Db, read: (tx: Db) => Promise<T>): Promise<T> {
  return db.transaction(read, { isolationLevel: "repeatable read", accessMode: "read only" });
}

/** State kept in memory for one database, such as an index. Pass the database itself, not a transaction. */
export function memoryOf<T>(db: Db, name: string, create: () => T): T {
  const byDatabase = singleton(`memory.${name}`, () => new WeakMap<Db, T>());
  if (!byDatabase.has(db)) byDatabase.set(db, create());
  return byDatabase.get(db) as T;
}
