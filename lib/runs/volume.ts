import { sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "@/db/connection";
import { type Day, windowStart } from "@/lib/common/days";

export interface VolumeRow {
  model: string;
  source: string;
  runs: number;
  passes: number;
}

/** The window's counted runs over all skills, by model and source. */
export function volumeOf(db: Db, day: Day): Promise<VolumeRow[]> {
  return rows<VolumeRow>(
    db,
    sql`select model, source, sum(runs) as runs, sum(passes) as passes from daily_volume
        where day between ${windowStart(day)} and ${day} group by model, source having sum(runs) > 0`,
  );
}

export async function latestDayWithRuns(db: Db): Promise<Day | null> {
  return (await oneRow<{ day: Day | null }>(db, sql`select max(day) as day from daily_volume where runs > 0`)).day;
}
