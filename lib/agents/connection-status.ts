import { and, eq, lt, not, sql } from "drizzle-orm";
import { type Db, oneRow, only } from "@/db/connection";
import { total } from "@/db/expressions";
import { dailyRuns } from "@/db/schema/runs";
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
  const uncounted = await db
    .select({
      unknown: total(dailyRuns.unknown),
      untrusted: total(dailyRuns.runs, not(dailyRuns.trusted)),
      old: total(dailyRuns.runs, and(eq(dailyRuns.trusted, true), lt(dailyRuns.day, windowStart(today())))),
    })
    .from(dailyRuns)
    .then(only);
  return { ...status, uncounted };
}
