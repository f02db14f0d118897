import { type SQL, sql } from "drizzle-orm";
import { skillVersions } from "@/db/schema/catalog";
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

const IN_FORCE = {
  safety: skillVersions.safety,
  completeness: skillVersions.completeness,
  executability: skillVersions.executability,
  maintainability: skillVersions.maintainability,
  cost_awareness: skillVersions.costAwareness,
};

const PAIRS = DIMENSIONS.map((name) => sql`${sql.raw(`'${name}'`)}, ${IN_FORCE[name]}`);
const TERMS = DIMENSIONS.map((name) => sql`${sql.raw(String(WEIGHTS[name]))} * ${IN_FORCE[name]}`);

/** The Ratings in force for a row of `skill_versions`, or null while it is unrated. */
export const RATINGS_JSON = sql<Ratings | null>`case when ${IN_FORCE.safety} is not null then json_build_object(${sql.join(PAIRS, sql`, `)}) end`;

export const WEIGHTED_SUM = sql<number>`(${sql.join(TERMS, sql` + `)})`;
