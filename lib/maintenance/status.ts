import { sql } from "drizzle-orm";
import { type Database, oneRow } from "@/db/connection";
import { schemaVersion } from "@/db/migrate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { packageVersion } from "@/lib/common/settings/paths";
import type { Status } from "./api";
import { lastBackup } from "./backup/last-backup";
import { jobStatuses } from "./job-status";

interface Figures {
  version: string;
  bytes: number;
  skills: number;
  runs: number;
  at: string | null;
  waitingBatches: number;
  lagSeconds: number;
}

export async function instanceStatus({ db, driver }: Database, actor: Actor): Promise<Status> {
  permit(actor, "administer");
  const { version, bytes, skills, runs, ...aggregation } = await oneRow<Figures>(
    db,
    sql`select split_part(current_setting('server_version'), ' ', 1) as version,
          pg_database_size(current_database()) as bytes,
          (select count(*) from skills where merged_into is null) as skills,
          (select coalesce(sum(runs), 0)::bigint from key_volume) as runs,
          (select to_json(aggregated_at) #>> '{}' from score_window) as at,
          count(*) as "waitingBatches", greatest(0, extract(epoch from now() - min(at)))::float8 as "lagSeconds"
        from pending_changes`,
  );
  return {
    version: packageVersion(),
    startedAt: new Date(performance.timeOrigin).toISOString(),
    database: { driver: driver === "pglite" ? "embedded" : driver, version, schema: await schemaVersion(db), bytes },
    skills,
    runs,
    aggregation,
    lastBackup: await lastBackup(db),
    jobs: await jobStatuses(db),
  };
}
