import { type SQL, sql } from "drizzle-orm";
import type { Db } from "./connection";

const lockId = (name: string | SQL): SQL => sql`hashtextextended('skillgauge.' || ${name}::text, 0)`;

/** Holds a named lock until the transaction ends. Shared holders exclude only an exclusive one. */
export async function takeLock(tx: Db, name: string, mode: "exclusive" | "shared" = "exclusive"): Promise<void> {
  const take = sql.raw(mode === "shared" ? "pg_advisory_xact_lock_shared" : "pg_advisory_xact_lock");
  await tx.execute(sql`select ${take}(${lockId(name)})`);
}

/** Takes a shared lock unless that means waiting, and says whether it did. */
export function triedShared(name: SQL): SQL {
  return sql`pg_try_advisory_xact_lock_shared(${lockId(sql`(${name})`)})`;
}
