import { drizzle } from "drizzle-orm/postgres-js";
import pLimit from "p-limit";
import type { Database, Db } from "./connection";
import { exportPostgres } from "./export-postgres";
import { postgresClient } from "./postgres-client";

const SINGLE_STATEMENT_SHARE = 0.3;

/**
 * Only a transaction waits long for a lock, and it holds its connection meanwhile. So transactions queue for part of the
 * pool, and the rest is always free for single statements: keys, health, retrieval and sign-in.
 */
function withRoomKept(db: Db, connections: number): Db {
  const inTurn = pLimit(Math.max(1, connections - Math.ceil(connections * SINGLE_STATEMENT_SHARE)));
  const begin = db.transaction.bind(db);
  db.transaction = (work, config) => inTurn(() => begin(work, config));
  return db;
}

/** `isPooled` is for a pooler that refuses settings which it does not know. */
export function openPostgres(url: string, purpose?: string, isPooled = false): Database {
  const max = Number(process.env.SKILLGAUGE_POOL_SIZE) || 10;
  const client = postgresClient(url, purpose, {
    max,
    // Compiling pays off on none of these statements, and stalls the large ones.
    connection: isPooled ? {} : { jit: "off" },
    types: { bigint: { to: 20, from: [20], serialize: String, parse: Number } },
  });
  return {
    db: withRoomKept(drizzle(client, { casing: "snake_case" }) as unknown as Db, max),
    driver: "postgres",
    url,
    executeSql: async (text, values = []) => ({ rows: await client.unsafe(text, values as never[]) }),
    exportTables: (targets) => exportPostgres(url, targets),
    close: () => client.end({ timeout: 5 }),
  };
}
