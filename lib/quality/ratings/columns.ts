import { type SQL, sql } from "drizzle-orm";
import type { Columns } from "@/db/unnest";
import { DIMENSIONS, type Dimension, type Ratings, WEIGHTS } from "@/lib/core/quality/quality";

/** SQL written once for each dimension's column, joined. */
export function perDimension(write: (column: Dimension) => string, joiner = ", "): SQL {
  return sql.raw(DIMENSIONS.map(write).join(joiner));
}

export function ratingColumns<Row>(ratingsOf: (row: Row) => Partial<Ratings>): Columns<Row> {
  return Object.fromEntries(
    DIMENSIONS.map((dimension) => [dimension, ["smallint", (row: Row) => ratingsOf(row)[dimension]] as const]),
  );
}

/** A table's five ratings as one JSON object, or null where it is unrated. */
export function ratingsJson(table: string): SQL {
  const pairs = perDimension((column) => `'${column}', ${table}.${column}`);
  return sql`case when ${sql.raw(table)}.safety is not null then json_build_object(${pairs}) end`;
}

export function weightedSumSql(table: string): SQL {
  return sql`(${perDimension((column) => `${WEIGHTS[column]} * ${table}.${column}`, " + ")})`;
}
