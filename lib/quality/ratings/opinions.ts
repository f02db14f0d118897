import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { perDimension } from "./columns";
import type { Notes, Opinion, Rater } from "./write-ratings";

/** What each rater said of these versions. A dimension that a rater left alone is absent. */
export async function readOpinions(db: Db, versionIds: number[], rater?: Rater): Promise<Required<Opinion>[]> {
  if (versionIds.length === 0) return [];
  const found = await rows<Omit<Opinion, "notes"> & { notes: string }>(
    db,
    sql`select version_id as "versionId", rater, by, notes,
               json_strip_nulls(json_build_object(${perDimension((column) => `'${column}', ${column}`)})) as ratings
        from version_ratings where version_id = any(${arrayOf("int", versionIds)}) ${rater ? sql`and rater = ${rater}` : sql``}`,
  );
  return found.map((row) => ({ ...row, notes: JSON.parse(row.notes) as Notes }));
}
