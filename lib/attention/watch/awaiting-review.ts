import type { Db } from "@/db/connection";
import { shortDigest } from "@/lib/catalog/versions";
import { allWaiting } from "@/lib/catalog/views/review-queue";
import { skillPath } from "@/lib/common/skill-id";
import { reconcile } from "./reconcile";

/** One import can bring thousands, which should not be as many messages. */
const MOST_NAMED = 10;

export function reviewPath({ slug, digest }: { slug: string; digest: string }): string {
  return `${skillPath(slug)}?tab=quality&digest=${shortDigest(digest)}`;
}

export async function watchAwaitingReview(db: Db): Promise<void> {
  const waiting = await allWaiting(db);
  await reconcile(db, "awaiting_review", {
    wanted:
      waiting.length > MOST_NAMED
        ? [
            {
              subject: "many",
              summary: `More than ${MOST_NAMED} versions wait for a curator's review.`,
              path: "/curate/review",
            },
          ]
        : waiting.map((version) => ({
            subject: String(version.versionId),
            skillId: version.skillId,
            summary: `Version ${shortDigest(version.digest)} of ${version.slug} waits for a curator's review.`,
            path: reviewPath(version),
          })),
    lasting: waiting.map(({ versionId }) => String(versionId)),
    because: "It was reviewed, replaced or retired.",
  });
}
