import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import type { JobStatus } from "./api";

/** Read from the queue's own tables, so it covers every worker. */
export function jobStatuses(db: Db): Promise<JobStatus[]> {
  return rows<JobStatus>(
    db,
    sql`select queue.name, schedule.cron, counts.waiting, counts.running, counts.failed,
          to_json(coalesce(counts.finished, (select max(completed_on) from pgboss.archive where name = queue.name))) #>> '{}' as "lastFinished",
          (select case when state in ('failed', 'retry') then coalesce(output ->> 'message', output #>> '{value,message}', 'It failed.') end
           from pgboss.job where name = queue.name and state in ('completed', 'failed', 'retry')
           order by started_on desc nulls last limit 1) as "lastError"
        from pgboss.queue left join pgboss.schedule using (name),
          lateral (select count(*) filter (where state in ('created', 'retry')) as waiting,
                     count(*) filter (where state = 'active') as running,
                     count(*) filter (where state = 'failed') as failed, max(completed_on) as finished
                   from pgboss.job where name = queue.name) counts
        where not starts_with(queue.name, '__pgboss') order by queue.name`,
  );
}
