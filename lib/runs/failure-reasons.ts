import { and, count, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { executions } from "@/db/schema/runs";
import { today } from "@/lib/common/days";
import { atWithinWindow } from "./totals-sql";

export const RUNS_SEARCHED = 500;

/** The reasons that a skill's latest counted runs gave for failing, the commonest first. */
export function failureReasons(db: Db, skillId: number): Promise<{ reason: string; count: number }[]> {
  const latest = db
    .select({ success: executions.success, reason: executions.reason })
    .from(executions)
    .where(
      and(
        eq(executions.skillId, skillId),
        eq(executions.trusted, true),
        isNotNull(executions.success),
        atWithinWindow(today()),
      ),
    )
    .orderBy(desc(executions.at))
    .limit(RUNS_SEARCHED)
    .as("latest");
  return db
    .select({ reason: sql<string>`${latest.reason}`, count: count() })
    .from(latest)
    .where(and(eq(latest.success, false), isNotNull(latest.reason)))
    .groupBy(latest.reason)
    .orderBy(desc(count()), latest.reason);
}
