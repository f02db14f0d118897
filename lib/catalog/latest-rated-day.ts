import { sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import type { Day } from "@/lib/common/days";
import { IS_SHOWN } from "@/lib/skills/skill";

/** The last day with a counted run of a skill that is rated and not blocked. */
export async function latestDayWithRatedRuns(db: Db): Promise<Day | null> {
  const { day } = await oneRow<{ day: Day | null }>(
    db,
    sql`select max(day) as day from daily_totals where runs > 0 and skill_id in (
          select skills.id from skills join skill_versions versions on versions.id = latest_version_id
          where ${IS_SHOWN} and safety > 0 and executability > 0)`,
  );
  return day;
}
