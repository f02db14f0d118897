import { between, gt, max } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { total } from "@/db/expressions";
import { dailyUnknown, dailyVolume } from "@/db/schema/runs";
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

/** The same for the window's uses that have no outcome. */
export function unknownVolumeOf(db: Db, day: Day): Promise<Omit<VolumeRow, "passes">[]> {
  return db
    .select({ model: dailyUnknown.model, source: dailyUnknown.source, runs: total(dailyUnknown.runs) })
    .from(dailyUnknown)
    .where(between(dailyUnknown.day, windowStart(day), day))
    .groupBy(dailyUnknown.model, dailyUnknown.source)
    .having(({ runs }) => gt(runs, 0));
}

/** Whether the window has uses, and none of them has an outcome. */
export async function hasOnlyUses(db: Db, day: Day): Promise<boolean> {
  return (await unknownVolumeOf(db, day)).length > 0 && (await volumeOf(db, day)).length === 0;
}

export async function latestDayWithUses(db: Db): Promise<Day | null> {
  const { day } = await db
    .select({ day: max(dailyUnknown.day) })
    .from(dailyUnknown)
    .where(gt(dailyUnknown.runs, 0))
    .then(only);
  return day;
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
