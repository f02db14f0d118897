import { sql } from "drizzle-orm";
import { type Db, memoryOf } from "@/db/connection";
import { unnest } from "@/db/unnest";
import { log } from "@/lib/common/settings/log";

const FLUSH_MS = 5000;

const unflushed = (db: Db): Map<number, { requests: number; at: number }> => memoryOf(db, "key-usage", () => new Map());

/** Gathered in memory, so that a read does not cost a write to disk. A crash forgets the last few seconds' counts. */
export function countRequest(db: Db, keyId: number): void {
  const usage = unflushed(db);
  if (usage.size === 0) setTimeout(() => flushUsage(db), FLUSH_MS).unref();
  usage.set(keyId, { requests: (usage.get(keyId)?.requests ?? 0) + 1, at: Date.now() });
}

export async function flushUsage(db: Db): Promise<void> {
  const usage = [...unflushed(db)].sort(([a], [b]) => a - b);
  unflushed(db).clear();
  if (usage.length === 0) return;
  const given = unnest(usage, {
    key_id: ["int", ([id]) => id],
    requests: ["bigint", ([, use]) => use.requests],
    last_used_at: ["timestamptz", ([, use]) => new Date(use.at).toISOString()],
  });
  await db
    .execute(sql`
      insert into key_usage (key_id, requests, last_used_at) select * from ${given} on conflict (key_id) do update
      set requests = key_usage.requests + excluded.requests, last_used_at = greatest(key_usage.last_used_at, excluded.last_used_at)`)
    .catch((err: unknown) => log.warn({ err }, "could not record the use of keys"));
}
