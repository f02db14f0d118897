import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import { DIMENSIONS, type Quality, toQuality, toThousandths } from "@/lib/core/quality/quality";
import { readOpinions } from "@/lib/quality/ratings/opinions";
import { lockCatalog, settleRatings, writeOpinions } from "@/lib/quality/ratings/write-ratings";
import { touchSkills } from "@/lib/skills/write-skills";
import { requireVersion } from "../versions";
import { reasonSchema } from "./reason";

const RANGE = "must be a number from 0 to 1";

export const rerateSchema = z.object({
  ratings: z
    .partialRecord(z.enum(DIMENSIONS), z.number(RANGE).min(0, RANGE).max(1, RANGE).nullable())
    .describe("Null withdraws a curator's rating."),
  reason: reasonSchema,
});

/** A curator's own rating of some dimensions of one version. It wins over every other rater. */
export async function rerateVersion(
  db: Db,
  actor: Actor,
  versionId: RowId,
  input: Input<typeof rerateSchema>,
): Promise<{ quality: Quality | null }> {
  permit(actor, "curate");
  const id = parse(rowIdSchema, versionId);
  const { ratings: given, reason } = parse(rerateSchema, input);
  const named = DIMENSIONS.filter((dimension) => given[dimension] !== undefined);
  if (named.length === 0) throw new AppError("invalid", "ratings: give at least one dimension", { field: "ratings" });
  return db.transaction(async (tx) => {
    await lockCatalog(tx);
    const before = await requireVersion(tx, id);
    const { ratings = {}, notes = {}, by = actor.label } = (await readOpinions(tx, [id], "curator"))[0] ?? {};
    for (const dimension of named) {
      const rating = given[dimension];
      ratings[dimension] = rating == null ? undefined : toThousandths(rating);
      notes[dimension] = rating == null ? undefined : { reason, by: actor.label };
    }
    await writeOpinions(tx, [{ versionId: id, rater: "curator", ratings, notes, by }]);
    await touchSkills(tx, await settleRatings(tx, [id]));
    const after = (await requireVersion(tx, id)).ratings;
    await audit(tx, actor, {
      action: "version.rerate",
      subject: before.slug,
      before: before.ratings && toQuality(before.ratings),
      after: { digest: before.digest, ...given },
      reason,
    });
    return { quality: after && toQuality(after) };
  });
}
