import type PgBoss from "pg-boss";
import { log } from "@/lib/common/settings/log";
import type { QueueConnection } from "./queue-connection";

const BEAT_MS = 20_000;
const DEAD_AFTER_SECONDS = 120;

async function markAlive(queue: QueueConnection, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await queue.executeSql(
    `update pgboss.job set output = jsonb_build_object('aliveAt', now())
     where state = 'active' and id = any(string_to_array($1, ',')::uuid[])`,
    [ids.join()],
  );
}

/** Tries again each running job that has given no sign of life for this long. */
export async function retryAbandoned(boss: PgBoss, queue: QueueConnection, seconds: number): Promise<void> {
  const { rows } = await queue.executeSql(
    `select name, id from pgboss.job where state = 'active'
     and abs(extract(epoch from now() - coalesce((output ->> 'aliveAt')::timestamptz, started_on))) >= $1::int`,
    [seconds],
  );
  for (const { name, id } of rows) await boss.fail(String(name), String(id), { message: "Its process was stopped." });
}

/** The queue would wait until the clock had caught up before it scheduled or started anything. */
async function forgetTheFuture(queue: QueueConnection): Promise<void> {
  const ahead = "now() + interval '1 minute'";
  await queue.executeSql(`
    with times as (update pgboss.version set cron_on = null, maintained_on = null where greatest(cron_on, maintained_on) > ${ahead})
    update pgboss.job set start_after = now() + (start_after - created_on), created_on = now()
    where state < 'active' and created_on > ${ahead}`);
}

/**
 * The queue knows only a job's time limit, which is hours for some. So each process says that its `running` jobs are
 * alive, and looks for those of processes that have died. Returns the function that stops it.
 */
export function startHeartbeat(boss: PgBoss, queue: QueueConnection, running: Set<string>): () => void {
  // After an outage of the database, the other processes too need a beat to say that they are alive.
  let wasCutOff = false;
  async function beat(): Promise<void> {
    try {
      await markAlive(queue, [...running]);
      if (!wasCutOff) await retryAbandoned(boss, queue, DEAD_AFTER_SECONDS);
      await forgetTheFuture(queue);
      wasCutOff = false;
    } catch (err) {
      wasCutOff = true;
      log.warn({ err }, "the jobs missed a heartbeat");
    }
  }
  const timer = setInterval(beat, BEAT_MS);
  return () => clearInterval(timer);
}
