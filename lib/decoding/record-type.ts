import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { quote, storable } from "@/lib/common/text";
import { type ConventionSurvey, type Conventions, Unreadable } from "./conventions";
import type { FieldOf } from "./header";
import { type NumberKind, readBoolean, readNumber } from "./numbers";
import type { RawRecord, Rejection } from "./raw-record";
import { isClock, isPlainPastTime, readTime, withClock } from "./times";

/** How a written value becomes the schema's: `word` is lower-cased, `time` becomes ISO 8601, `any` is left alone. */
export type FieldKind = "text" | "word" | "boolean" | "time" | "any" | NumberKind;

export type Refusal = Pick<Rejection, "field" | "message"> & { ambiguous?: boolean };

/** The field that each named column is taken for; empty text has it ignored. */
export type ColumnMap = Record<string, string>;

export interface RecordType<Value> {
  fields: string[];
  fieldOf: FieldOf;
  /** Nothing where another of the names has the better claim to its field. */
  fieldAmong(name: string, names: string[]): string | undefined;
  read(raw: RawRecord, conventions: Conventions, ignore?: (name: string) => void): { value: Value } | Refusal;
  readValue(field: string, written: unknown): unknown;
  survey(raw: RawRecord, survey: ConventionSurvey): void;
  /** The same, taking these columns for these fields. */
  mapped(map: ColumnMap): RecordType<Value>;
}

const NO_VALUE = /^(null|none|nil|nan|n\/a|#n\/a|na|unknown|undefined|[-–—?])$/i;
const REMEMBERED_NAMES = 1000;

export function spelling(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function readValue(written: unknown, kind: FieldKind, conventions: Conventions): unknown {
  const value = typeof written === "string" ? written.trim() : written;
  if (value == null || value === "") return null;
  if (kind === "any") return value;
  if (kind === "text") {
    if (typeof value === "object") return new Unreadable(`${quote(value)} is not text`);
    const roundedByJson = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    return roundedByJson
      ? new Unreadable("is a number too large for JSON to hold exactly; put it in quotes")
      : storable(String(value));
  }
  if (typeof value === "string" && value.length < 10 && NO_VALUE.test(value)) return null;
  if (kind === "word") return typeof value === "string" ? value.toLowerCase() : value;
  if (kind === "boolean") return readBoolean(value);
  if (kind !== "time") return readNumber(value, kind, conventions);
  if (isPlainPastTime(value)) return value;
  const time = readTime(value, conventions);
  return time instanceof Unreadable ? time : new Date(time).toISOString();
}

/** `rank` is highest for a name that the user mapped, then for the field's own, then for another name for it. */
type Field = { name: string; kind: FieldKind; rank: 0 | 1 | 2 };

function withMap(known: Map<string, Field>, map: ColumnMap): Map<string, Field | null> {
  const fields = new Map<string, Field | null>(known);
  for (const [column, name] of Object.entries(map)) {
    const field = known.get(spelling(name));
    if (name !== "" && !field) {
      const names = new Set([...known.values()].map((each) => each.name));
      throw new AppError("invalid", `${quote(name)} is not a field. The fields: ${[...names].join(", ")}.`);
    }
    fields.set(spelling(column) || column, field ? { ...field, rank: 2 } : null);
  }
  return fields;
}

function typeOf<Value>(
  known: Map<string, Field>,
  map: ColumnMap,
  validate: (values: Record<string, unknown>) => { value: Value } | Refusal,
): RecordType<Value> {
  const bySpelling = withMap(known, map);
  const byName = new Map<string, Field | null>();
  const lookUp = (name: string): Field | null => {
    let field = byName.get(name);
    if (field === undefined) {
      field = bySpelling.get(spelling(name) || name) ?? null;
      if (byName.size < REMEMBERED_NAMES && name.length < 100) byName.set(name, field);
    }
    return field;
  };
  const topRank = Object.keys(map).length > 0 ? 2 : 1;
  /** So an extra `outcome` column cannot contradict `success`. */
  const isOutranked = (field: Field, names: string[]): boolean =>
    names.some((other) => lookUp(other)?.name === field.name && (lookUp(other) as Field).rank > field.rank);

  return {
    fields: [...new Set([...known.values()].map((field) => field.name))],
    fieldOf: (name) => lookUp(name)?.name,
    readValue: (field, written) => readValue(written, known.get(spelling(field))?.kind ?? "any", {}),
    mapped: (other) => typeOf(known, other, validate),

    fieldAmong(name, names) {
      const field = lookUp(name);
      return field && !isOutranked(field, names) ? field.name : undefined;
    },

    read({ fields: raw, problem }, conventions, ignore) {
      if (!raw) return { field: null, message: problem ?? "The record is empty." };
      const values: Record<string, unknown> = {};
      let refusal: Refusal | undefined;
      let clock: string | undefined;
      for (const name in raw) {
        const field = lookUp(name);
        if (!field || (field.rank < topRank && isOutranked(field, Object.keys(raw)))) {
          ignore?.(name);
          continue;
        }
        if (field.kind === "time" && isClock(raw[name])) {
          clock = raw[name];
          continue;
        }
        const value = readValue(raw[name], field.kind, conventions);
        const earlier = values[field.name];
        if (value instanceof Unreadable)
          refusal ??= { field: field.name, message: value.message, ambiguous: value.ambiguous };
        else if (earlier != null && value !== null && earlier !== value)
          refusal ??= { field: field.name, message: `is given twice, as ${quote(earlier)} and ${quote(value)}` };
        else values[field.name] = earlier ?? value;
      }
      if (refusal) return refusal;
      if (clock) {
        const at = withClock(values.at as string | null | undefined, clock);
        if (at instanceof Unreadable) return { field: "at", message: at.message };
        values.at = at;
      }
      return validate(values);
    },

    survey({ fields: raw = {}, line }, survey) {
      for (const [name, value] of Object.entries(raw)) {
        const kind = lookUp(name)?.kind;
        if (typeof value !== "string") continue;
        if (kind === "time") survey.seeTime(value.trim(), line);
        else if (kind === "count" || kind === "measure" || kind === "decimal") survey.seeNumber(value);
      }
    },
  };
}

/** Reads a schema's records however their field names are spelt and their values written. An empty value is null. */
export function recordType<Schema extends z.ZodObject, Value = z.output<Schema>>(
  schema: Schema,
  fields: Record<keyof z.input<Schema> & string, readonly [kind: FieldKind, ...otherNames: string[]]>,
  settle = (written: z.output<Schema>) => written as Value,
): RecordType<Value> {
  const known = new Map<string, Field>();
  for (const [name, [kind, ...otherNames]] of Object.entries<readonly [FieldKind, ...string[]]>(fields)) {
    for (const other of [name, ...otherNames]) known.set(spelling(other), { name, kind, rank: other === name ? 1 : 0 });
  }
  let compiled: Schema | undefined;
  return typeOf<Value>(known, {}, (values) => {
    compiled ??= z.compile(schema);
    const parsed = compiled.safeParse(values);
    if (parsed.success) return { value: settle(parsed.data) };
    const { path, message, code } = parsed.error.issues[0] as z.core.$ZodIssue;
    const missing = code === "invalid_type" && path.length === 1 && values[String(path[0])] == null;
    return { field: path.join(".") || null, message: missing ? "is required" : message };
  });
}

export interface Placed<Value> {
  index: number;
  line?: number;
  value: Value;
}
