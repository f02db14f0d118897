import { z } from "zod";
import type { Db } from "@/db/connection";
import { noteLiveClaims } from "@/db/live-claims";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { quote, storable } from "@/lib/common/text";
import { holdAttribution } from "@/lib/skills/attribution";
import { ratingSchema, reasonSchema } from "./record";
import { lockKeyRuns, lockRuns, replaceRuns } from "./store-runs";

export const runRatingSchema = z
  .object({
    execution: z
      .preprocess((id) => (typeof id === "number" ? String(id) : id), textSchema(200))
      .describe("The run's id."),
    rating: ratingSchema.nullish(),
    reason: reasonSchema.nullish(),
    skip: z.boolean().optional(),
  })
  .refine((given) => (given.rating != null) !== Boolean(given.skip), {
    path: ["rating"],
    error: "give either a rating from 1 to 5 or skip: true",
  });

export interface RunRating {
  execution: string;
  rating: number | null;
  skipped: boolean;
}

/** Rates a run that this key logged, or records a skip. A later call replaces an earlier one. */
export async function rateRun(db: Db, actor: Actor, input: Input<typeof runRatingSchema>): Promise<RunRating> {
  const key = await reportingKey(db, actor);
  const { execution, rating = null, reason, skip = false } = parse(runRatingSchema, input);
  await db.transaction(async (tx) => {
    await holdAttribution(tx);
    await lockKeyRuns(tx, key.id, "shared");
    const run = (await lockRuns(tx, key.id, [execution])).get(execution);
    if (!run) {
      throw new AppError(
        "not_found",
        `This key has logged no run ${quote(execution)}. Only the key that logged a run can rate it.`,
      );
    }
    const rated = { ...run, rating, ratingSkipped: skip, reason: storable(reason ?? "").trim() || null };
    await replaceRuns(tx, [[run, rated]]);
    await noteLiveClaims(tx, { kind: "runs", keyId: key.id, how: "rating" }, [rated]);
  });
  return { execution, rating, skipped: skip };
}
