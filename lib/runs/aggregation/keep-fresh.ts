import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import type { Job } from "@/db/jobs";
import { log } from "@/lib/common/settings/log";
import { aggregate } from "./aggregate";

const POLL_MS = 1000;

export const rollWindowJob: Job = { name: "roll-window", cron: "0 0 * * *", catchUp: true, run: (db) => aggregate(db) };

/** Waits for a lull, since larger steps cost less per run, but never longer than 15 seconds, even if the clock jumps back. */
async function isDue(db: Db): Promise<boolean> {
  const { due } = await oneRow<{ due: boolean | null }>(
    db,
    sql`select max(at) not between now() - interval '1 second' and now() + interval '1 second'
          or min(at) < now() - interval '15 seconds' as due from pending_changes`,
  );
  return due === true;
}

/** Aggregates new runs as they come, until `signal` aborts. */
export async function keepScoresFresh(db: Db, signal: AbortSignal): Promise<void> {
  while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
    try {
      if (await isDue(db)) await aggregate(db);
    } catch (err) {
      if (!signal.aborted) log.warn({ err }, "aggregation failed; it will be tried again");
    }
  }
}
