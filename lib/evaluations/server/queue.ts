import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { sendJob } from "@/db/jobs";
import { log } from "@/lib/common/settings/log";

export const EVALUATE = "evaluate";
/** A worker that has been silent for this long is taken to be dead. */
export const LEASE_SECONDS = 20;

/** A job only asks a worker to look: the row decides. So one that is lost or doubled does no harm. */
export async function requestRun(id: number, startAfter = 0): Promise<void> {
  await sendJob(EVALUATE, { id }, { singletonKey: String(id), startAfter }).catch((err: unknown) =>
    log.warn({ err, evaluation: id }, "left for the next sweep"),
  );
}

/** Asks again for each evaluation that is queued, and for each running one at the moment that its lease would end. */
export async function sweepEvaluations(db: Db): Promise<void> {
  const open = await rows<{ id: number; wait: number }>(
    db,
    sql`select id, case when status = 'queued' then 0
          else greatest(0, ceil(${LEASE_SECONDS + 1}::int - extract(epoch from now() - heartbeat_at)))::int end as wait
        from evaluations where status in ('queued', 'running') order by id`,
  );
  for (const { id, wait } of open) await requestRun(id, wait);
}
