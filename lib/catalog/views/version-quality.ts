import { eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { findingReviews } from "@/db/schema/catalog";
import { DIMENSIONS, type Dimension } from "@/lib/core/quality/quality";
import type { Evaluation } from "@/lib/quality/evaluator/evaluate";
import { readOpinions } from "@/lib/quality/ratings/opinions";
import { readReport } from "@/lib/quality/ratings/reports";
import type { Rater } from "@/lib/quality/ratings/write-ratings";
import type { Version } from "../versions";

export interface RatingSource {
  rater: Rater;
  by: string;
  rating: number;
  reason?: string;
}

export type FindingReview = typeof findingReviews.$inferSelect;

export interface VersionQuality {
  report: Evaluation | null;
  /** For each dimension, what each rater said: the one in force first. */
  sources: Record<Dimension, RatingSource[]>;
  reviews: FindingReview[];
}

const precedence = ({ rater, rating }: RatingSource): number =>
  rater === "curator" ? -1 : rating + (rater === "model" ? 0.5 : 0);

export async function versionQuality(db: Db, version: Version): Promise<VersionQuality> {
  const opinions = await readOpinions(db, [version.id]);
  const sourcesOf = (dimension: Dimension): RatingSource[] =>
    opinions
      .flatMap(({ rater, by, ratings, notes }) => {
        const rating = ratings[dimension];
        return rating === undefined ? [] : [{ rater, by, rating, ...notes[dimension] }];
      })
      .sort((a, b) => precedence(a) - precedence(b));
  return {
    report: await readReport(db, version.id),
    sources: Object.fromEntries(
      DIMENSIONS.map((dimension) => [dimension, sourcesOf(dimension)]),
    ) as VersionQuality["sources"],
    reviews: await db.select().from(findingReviews).where(eq(findingReviews.versionId, version.id)),
  };
}
