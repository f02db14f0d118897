import { sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { today, windowStart } from "@/lib/common/days";
import { volumeOf } from "@/lib/runs/volume";

export interface ConnectionStatus {
  /** Counted runs in today's window, by source. */
  counted: Record<string, number>;
  /** While none is counted: the runs that arrived, by why they are not. */
  uncounted?: { unknown: number; untrusted: number; old: number };
  /** Telemetry is arriving without skills' names. */
  unnamedSkills: boolean;
}

export async function connectionStatus(db: Db, actor: Actor): Promise<ConnectionStatus> {
  permit(actor, "read");
  const counted: Record<string, number> = {};
  for (const { source, runs } of await volumeOf(db, today())) counted[source] = (counted[source] ?? 0) + runs;
  const { found } = await oneRow<{ found: boolean }>(
    db,
    sql`select exists (select from telemetry_events where skill = 'custom_skill' and received_at > now() - interval '1 hour') as found`,
  );
  const status = { counted, unnamedSkills: found && can(actor, "report") };
  if (Object.keys(counted).length > 0) return status;
  const uncounted = await oneRow<NonNullable<ConnectionStatus["uncounted"]>>(
    db,
    sql`select coalesce(sum(unknown), 0) as unknown, coalesce(sum(runs) filter (where not trusted), 0) as untrusted,
          coalesce(sum(runs) filter (where trusted and day < ${windowStart(today())}), 0) as old
        from daily_runs`,
  );
  return { ...status, uncounted };
}
