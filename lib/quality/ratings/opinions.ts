import { and, eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { versionRatings } from "@/db/schema/catalog";
import type { Notes, Opinion, Rater } from "./write-ratings";

/** What each rater said of these versions. A dimension that a rater left alone is absent. */
export async function readOpinions(db: Db, versionIds: number[], rater?: Rater): Promise<Required<Opinion>[]> {
  if (versionIds.length === 0) return [];
  const found = await db
    .select()
    .from(versionRatings)
    .where(and(isAny(versionRatings.versionId, versionIds), rater && eq(versionRatings.rater, rater)));
  return found.map(({ versionId, rater, by, notes, costAwareness, ...others }) => {
    const given = Object.entries({ ...others, cost_awareness: costAwareness }).filter(([, rating]) => rating !== null);
    return { versionId, rater, by, notes: JSON.parse(notes) as Notes, ratings: Object.fromEntries(given) };
  });
}
