import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { bytes } from "../columns";

/** What finds a listed skill's likely overlaps without its text. Derived from its newest version, as the pairs are. */
export const overlapSketches = pgTable(
  "overlap_sketches",
  {
    skillId: integer().primaryKey(),
    versionId: integer().notNull(),
    /** False until its pairs have been stored. */
    compared: boolean().notNull(),
    sketch: bytes().notNull(),
  },
  (table) => [index("overlap_sketches_uncompared").on(table.skillId).where(sql`not compared`)],
);

/** The first skill has the lower row id. A pair holds only while both versions are the newest. */
export const overlapPairs = pgTable(
  "overlap_pairs",
  {
    firstId: integer().notNull(),
    secondId: integer().notNull(),
    firstVersionId: integer().notNull(),
    secondVersionId: integer().notNull(),
    similarity: doublePrecision().notNull(),
    kind: text().$type<"copy" | "trigger">().notNull(),
  },
  (table) => [primaryKey({ columns: [table.firstId, table.secondId] }), index().on(table.secondId)],
);
