import { type Column, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { arrayOf } from "./unnest";

/** Like Drizzle's `inArray`, but with one parameter however many values there are. */
export function isAny(column: Column, values: readonly (string | number)[]): SQL {
  return sql`${column} = any(${arrayOf(column.dataType === "number" ? "int" : "text", values)})`;
}

/** A sum of whole numbers, which is 0 over no rows. Drizzle's own `sum` gives text. */
export function total(value: SQLWrapper, where?: SQL): SQL<number> {
  return sql`coalesce(sum(${value})${where ? sql` filter (where ${where})` : sql``}, 0)::bigint`;
}

/** An instant as ISO 8601 text in UTC. */
export function isoTime(column: Column): SQL<string> {
  return sql`to_char(${column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
}
