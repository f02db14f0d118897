import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { giveWay } from "@/lib/common/give-way";
import { log } from "@/lib/common/settings/log";
import { type Db, oneRow, rows } from "./connection";

const POLL_MS = 5000;
const CHECKPOINT_BYTES = 32 * 1024 * 1024;

/**
 * Vacuums and analyses each table that has changed by about a fifth, and returns their names. Size is looked at too,
 * since the counters of changes do not outlive a crash.
 */
export async function tidyTables(db: Db): Promise<string[]> {
  // Counts of changes are reported up to a second late, and would otherwise make a table due twice.
  await db.execute(sql`select pg_stat_force_next_flush()`);
  const due = await rows<{ name: string }>(
    db,
    sql`select oid::regclass::text as name from pg_class where relkind = 'r' and relpersistence <> 't'
          and relnamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
          and (greatest(pg_stat_get_mod_since_analyze(oid), pg_stat_get_dead_tuples(oid)) > 500 + 0.2 * reltuples
            or pg_relation_size(oid) / 8192 > 16 + 1.2 * relpages
            or pg_relation_size(nullif(reltoastrelid, 0)) / 8192 > 1024 and pg_stat_get_dead_tuples(reltoastrelid) > 5000)`,
  );
  for (const { name } of due) {
    await giveWay({ toPages: true });
    await db.execute(sql.raw(`vacuum (analyze) ${name}`));
  }
  return due.map(({ name }) => name);
}

/** Without checkpoints the write-ahead log grows for ever, and so does the start after a crash. */
async function checkpointIfDue(db: Db): Promise<void> {
  const { due } = await oneRow<{ due: boolean }>(
    db,
    sql`select pg_current_wal_lsn() - redo_lsn > ${CHECKPOINT_BYTES} as due from pg_control_checkpoint()`,
  );
  if (due) await db.execute(sql`checkpoint`);
}

/** Does for the embedded database what PostgreSQL's background processes would, until `signal` aborts. */
export async function keepTidy(db: Db, signal: AbortSignal): Promise<void> {
  while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
    try {
      await tidyTables(db);
      await checkpointIfDue(db);
    } catch (err) {
      log.warn({ err }, "upkeep failed; it will be tried again");
    }
  }
}
