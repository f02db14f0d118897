import { drizzle } from "drizzle-orm/postgres-js";
import pLimit from "p-limit";
import postgres from "postgres";
import type { Database, Db } from "./connection";
import { exportPostgres } from "./export-postgres";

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

/** A `purpose` sets a passing command apart from servers and workers, in `pg_stat_activity`. */
export function openPostgres(url: string, purpose?: string): Database {
  const max = Number(process.env.SKILLGAUGE_POOL_SIZE) || 10;
  const client = postgres(url, {
    max,
    connect_timeout: 5,
    // By default it waits up to 20 seconds between tries, and requests would wait with it instead of getting a 503.
    backoff: (retries) => Math.min(0.02 * retries, 0.25),
    onnotice: () => {},
    // Compiling pays off on none of these statements, and stalls the large ones.
    connection: { TimeZone: "UTC", application_name: purpose ? `skillgauge ${purpose}` : "skillgauge", jit: "off" },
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
