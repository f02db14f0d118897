import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { arrayOf, unnest } from "@/db/unnest";
import type { Dimension, Ratings } from "@/lib/core/quality/quality";
import { perDimension, ratingColumns } from "./columns";

export type Rater = "evaluator" | "model" | "curator";
export type Notes = Partial<Record<Dimension, { reason: string; by?: string }>>;

export interface Opinion {
  versionId: number;
  rater: Rater;
  ratings: Partial<Ratings>;
  by: string;
  notes?: Notes;
}

/** Every transaction that writes the catalog starts here, so that no two derive a version's state from stale rows. */
export function lockCatalog(tx: Db): Promise<void> {
  return takeLock(tx, "catalog");
}

/** Replaces what each rater said of each version. Follow it with `settleRatings`. */
export async function writeOpinions(tx: Db, opinions: Opinion[]): Promise<void> {
  if (opinions.length === 0) return;
  const given = unnest(opinions, {
    version_id: ["int", ({ versionId }) => versionId],
    rater: ["text", ({ rater }) => rater],
    by: ["text", ({ by }) => by],
    notes: ["text", ({ notes }) => JSON.stringify(notes ?? {})],
    ...ratingColumns<Opinion>(({ ratings }) => ratings),
  });
  await tx.execute(sql`
    insert into version_ratings (version_id, rater, by, notes, ${perDimension((column) => column)}) select * from ${given}
    on conflict (version_id, rater) do update
    set by = excluded.by, notes = excluded.notes, ${perDimension((column) => `${column} = excluded.${column}`)}`);
}

/**
 * Puts in force, for each dimension, a curator's rating or else the lower of the evaluator's and the model's.
 * A version with any dimension unrated is unrated. Gives the ids of the versions' skills, for `touchSkills`.
 */
export async function settleRatings(tx: Db, versionIds: number[]): Promise<number[]> {
  if (versionIds.length === 0) return [];
  const winner = (column: string): string =>
    `coalesce(min(${column}) filter (where rater = 'curator'), min(${column})) as ${column}`;
  const settled = await rows<{ id: number }>(
    tx,
    sql`update skill_versions
        set ${perDimension((column) => `${column} = case when complete then won.${column} end`)}
        from unnest(${arrayOf("int", versionIds)}) wanted, lateral (
          select ${perDimension(winner)}, ${perDimension((column) => `count(${column}) > 0`, " and ")} as complete
          from version_ratings where version_id = wanted) won
        where skill_versions.id = wanted returning skill_id as id`,
  );
  return settled.map(({ id }) => id);
}
