import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import type { Job } from "@/db/jobs";

/**
 * Deletes what has served its purpose. The turns of a solve are kept only to resume it; without them, that one solve
 * starts again. A message that was delivered or given up is only shown in the webhook's log.
 */
async function prune(db: Db): Promise<void> {
  await db.execute(sql`
    delete from evaluation_steps where stage = 'turn' and evaluation_id in (
      select id from evaluations where status not in ('queued', 'running')
        and coalesce(heartbeat_at, started_at) < now() - interval '30 days')`);
  await db.execute(
    sql`delete from webhook_deliveries where next_at is null and created_at < now() - interval '90 days'`,
  );
}

export const pruneJob: Job = { name: "prune", cron: "35 0 * * *", catchUp: true, run: prune };
