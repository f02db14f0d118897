import { z } from "zod";
import { quote, storable } from "@/lib/common/text";
import { ConventionSurvey, type Conventions, Unreadable } from "./conventions";
import { type NumberKind, readBoolean, readNumber } from "./numbers";
import type { RawRecord, Rejection } from "./raw-record";
import type { RecordList } from "./read-records";
import { isPlainPastTime, readTime } from "./times";

/** How a written value becomes the schema's: `word` is lower-cased, `time` becomes ISO 8601, `any` is left alone. */
export type FieldKind = "text" | "word" | "boolean" | "time" | "any" | NumberKind;

export type Refusal = Pick<Rejection, "field" | "message"> & { ambiguous?: boolean };

export interface RecordType<Value> {
  fieldOf(name: string): string | undefined;
  read(raw: RawRecord, conventions: Conventions): { value: Value } | Refusal;
  survey(raw: RawRecord, survey: ConventionSurvey): void;
}

const NO_VALUE = /^(null|none|nil|nan|n\/a|#n\/a|na|unknown|undefined|[-–—?])$/i;
const REMEMBERED_NAMES = 1000;

function spelling(name: string): string {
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

/** Reads a schema's records however their field names are spelt and their values written. An empty value is null. */
export function recordType<Schema extends z.ZodObject>(
  schema: Schema,
  fields: Record<keyof z.input<Schema> & string, readonly [kind: FieldKind, ...otherNames: string[]]>,
): RecordType<z.output<Schema>> {
  type Field = { name: string; kind: FieldKind; exact: boolean };
  const bySpelling = new Map<string, Field>();
  for (const [name, [kind, ...otherNames]] of Object.entries<readonly [FieldKind, ...string[]]>(fields)) {
    for (const other of [name, ...otherNames]) bySpelling.set(spelling(other), { name, kind, exact: other === name });
  }
  let compiled: Schema | undefined;
  const byName = new Map<string, Field | null>();
  const lookUp = (name: string): Field | null => {
    let field = byName.get(name);
    if (field === undefined) {
      field = bySpelling.get(spelling(name)) ?? null;
      if (byName.size < REMEMBERED_NAMES && name.length < 100) byName.set(name, field);
    }
    return field;
  };

  /** A field's own name outranks another name for it, so an extra `status` column cannot contradict `success`. */
  const rival = (raw: Record<string, unknown>, name: string, field: Field): string | undefined =>
    Object.keys(raw).find((other) => other !== name && lookUp(other)?.name === field.name && lookUp(other)?.exact);

  return {
    fieldOf: (name) => lookUp(name)?.name,

    read({ fields: raw, problem }, conventions) {
      if (!raw) return { field: null, message: problem ?? "The record is empty." };
      const values: Record<string, unknown> = {};
      for (const name in raw) {
        const field = lookUp(name);
        if (!field || (!field.exact && rival(raw, name, field))) continue;
        const value = readValue(raw[name], field.kind, conventions);
        if (value instanceof Unreadable)
          return { field: field.name, message: value.message, ambiguous: value.ambiguous };
        const earlier = values[field.name];
        if (earlier != null && value !== null && earlier !== value) {
          return { field: field.name, message: `is given twice, as ${quote(earlier)} and ${quote(value)}` };
        }
        values[field.name] = earlier ?? value;
      }
      compiled ??= z.compile(schema);
      const parsed = compiled.safeParse(values);
      if (parsed.success) return { value: parsed.data };
      const { path, message, code } = parsed.error.issues[0] as z.core.$ZodIssue;
      const missing = code === "invalid_type" && path.length === 1 && values[String(path[0])] == null;
      return { field: path.join(".") || null, message: missing ? "is required" : message };
    },

    survey({ fields: raw = {} }, survey) {
      for (const [name, value] of Object.entries(raw)) {
        const kind = lookUp(name)?.kind;
        if (typeof value !== "string") continue;
        if (kind === "time") survey.seeTime(value.trim());
        else if (kind === "count" || kind === "measure" || kind === "decimal") survey.seeNumber(value);
      }
    },
  };
}

export interface Placed<Value> {
  index: number;
  line?: number;
  value: Value;
}

/**
 * Reads one file's records in order, letting the others settle what is ambiguous in one. The caller supplies the survey,
 * since it may hold the file or have to read it again: `reader.read(raw) ?? reader.readSurveyed(raw, survey)`.
 */
export class RecordReader<Value> {
  private conventions: Conventions;
  private settled = false;
  private index = 0;

  constructor(
    private readonly type: RecordType<Value>,
    private readonly layout: Omit<RecordList, "records">,
    { dateOrder, decimal }: Conventions,
  ) {
    this.conventions = { dateOrder, decimal, semicolons: layout.delimiter === ";" };
  }

  /** Undefined when the whole file must be surveyed first: always for CSV, and for JSON at its first ambiguous value. */
  read(raw: RawRecord): Placed<Value> | Rejection | undefined {
    if (!this.settled && this.layout.format === "csv") return undefined;
    const read = this.type.read(raw, this.conventions);
    return !this.settled && !("value" in read) && read.ambiguous ? undefined : this.placed(raw, read);
  }

  readSurveyed(raw: RawRecord, survey: ConventionSurvey): Placed<Value> | Rejection {
    [this.conventions, this.settled] = [survey.settle(this.conventions), true];
    return this.placed(raw, this.type.read(raw, this.conventions));
  }

  private placed({ line }: RawRecord, read: { value: Value } | Refusal): Placed<Value> | Rejection {
    const index = this.index++;
    return "value" in read
      ? { index, line, value: read.value }
      : { index, line, field: read.field, message: read.message };
  }
}

export function surveyRecords<Value>(
  type: RecordType<Value>,
  records: RawRecord[],
  survey = new ConventionSurvey(),
): ConventionSurvey {
  for (const raw of records) type.survey(raw, survey);
  return survey;
}

/** Understands each record of a request. */
export function parseRecords<Value>(
  type: RecordType<Value>,
  list: RecordList,
  given: Conventions = {},
): { valid: Placed<Value>[]; rejected: Rejection[] } {
  const reader = new RecordReader(type, list, given);
  const valid: Placed<Value>[] = [];
  const rejected: Rejection[] = [];
  for (const raw of list.records) {
    const entry = reader.read(raw) ?? reader.readSurveyed(raw, surveyRecords(type, list.records));
    if ("value" in entry) valid.push(entry);
    else rejected.push(entry);
  }
  return { valid, rejected };
}
