import { and, eq, gt, notExists } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skillVersions, versionRatings } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { isAppError } from "@/lib/common/errors";
import { log } from "@/lib/common/settings/log";
import type { Model } from "@/lib/model/configured-model";
import { askSecondOpinion } from "@/lib/quality/ratings/second-opinion";
import { lockCatalog, settleRatings, writeOpinions } from "@/lib/quality/ratings/write-ratings";
import { IS_SHOWN } from "@/lib/skills/skill";
import { touchSkills } from "@/lib/skills/write-skills";
import { readVersionFiles } from "../files";
import { selectVersions } from "../versions";

const MOST_FAILURES_IN_A_ROW = 5;

/** Has the model rate each newest version that no model has rated. A failure leaves the ratings as they are, for the next round. */
export async function collectSecondOpinions(
  db: Db,
  model: Model,
  signal?: AbortSignal,
): Promise<{ rated: number; failed: number }> {
  const outcome = { rated: 0, failed: 0 };
  let inARow = 0;
  for (let after = 0; !signal?.aborted && inARow < MOST_FAILURES_IN_A_ROW; ) {
    const opinion = db
      .select()
      .from(versionRatings)
      .where(and(eq(versionRatings.versionId, skillVersions.id), eq(versionRatings.rater, "model")));
    const newest = and(eq(skills.latestVersionId, skillVersions.id), eq(skillVersions.hasFiles, true), IS_SHOWN);
    const [version] = await selectVersions(db, and(gt(skillVersions.id, after), newest, notExists(opinion)), {
      limit: 1,
    });
    if (!version) break;
    after = version.id;
    try {
      const opinion = await askSecondOpinion(model, await readVersionFiles(db, version.id), signal);
      await db.transaction(async (tx) => {
        await lockCatalog(tx);
        await writeOpinions(tx, [{ versionId: version.id, rater: "model", by: model.modelId, ...opinion }]);
        await touchSkills(tx, await settleRatings(tx, [version.id]));
      });
      outcome.rated++;
      inARow = 0;
    } catch (error) {
      if (!isAppError(error)) throw error;
      log.warn({ skill: version.slug }, `No second opinion: ${error.message}`);
      outcome.failed++;
      if ("providerStatus" in error.extra && error.extra.providerStatus !== 400) inARow++;
    }
  }
  return outcome;
}
