import { between, gt, max } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { total } from "@/db/expressions";
import { dailyVolume } from "@/db/schema/runs";
import { type Day, windowStart } from "@/lib/common/days";

export interface VolumeRow {
  model: string;
  source: string;
  runs: number;
  passes: number;
}

/** The window's counted runs over all skills, by model and source. */
export function volumeOf(db: Db, day: Day): Promise<VolumeRow[]> {
  return db
    .select({
      model: dailyVolume.model,
      source: dailyVolume.source,
      runs: total(dailyVolume.runs),
      passes: total(dailyVolume.passes),
    })
    .from(dailyVolume)
    .where(between(dailyVolume.day, windowStart(day), day))
    .groupBy(dailyVolume.model, dailyVolume.source)
    .having(({ runs }) => gt(runs, 0));
}

export async function latestDayWithRuns(db: Db): Promise<Day | null> {
  return (
    await db
      .select({ day: max(dailyVolume.day) })
      .from(dailyVolume)
      .where(gt(dailyVolume.runs, 0))
      .then(only)
  ).day;
}
