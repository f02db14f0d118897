import { type SQL, sql } from "drizzle-orm";

type Value = string | number | boolean | null | undefined;

const SEPARATOR = "\x1f";
const NULL = "\x1e";

function element(value: Value): string {
  if (value == null) return "NULL";
  return typeof value === "string" ? `"${value.replace(/["\\]/g, "\\$&")}"` : String(value);
}

/**
 * One array parameter, alike on both drivers: sql`id = any(${arrayOf("int", ids)})`. It is split from text where the
 * values allow, because PostgreSQL folds that into a constant; an array literal is parsed again for each row scanned.
 */
export function arrayOf(type: string, values: readonly Value[]): SQL {
  const splittable = values.every(
    (value) => typeof value !== "string" || !(value.includes(SEPARATOR) || value === NULL),
  );
  const joined = splittable ? values.map((value) => value ?? NULL).join(SEPARATOR) : "";
  // Empty text would split into no elements, not into one empty one.
  if (joined === "") return sql`${`{${values.map(element).join(",")}}`}::text::${sql.raw(type)}[]`;
  return sql`string_to_array(${joined}::text, chr(31), chr(30))::${sql.raw(type)}[]`;
}

export type Columns<Row> = Record<string, readonly [type: string, read: (row: Row) => Value]>;

/**
 * Many rows as a table named `given`, with one parameter a column, which is several times as fast as `values`. The
 * arrays are unnested in a select list: in a `from` clause, PostgreSQL would first copy each into a store of its own.
 */
export function unnest<Row>(items: readonly Row[], columns: Columns<Row>): SQL {
  const lists = Object.values(columns).map(([type, read]) => sql`unnest(${arrayOf(type, items.map(read))})`);
  return sql`(select ${sql.join(lists, sql`, `)}) as given(${columnNames(columns)})`;
}

export function columnNames(columns: object): SQL {
  return sql.raw(Object.keys(columns).join(", "));
}

export function* chunks<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
