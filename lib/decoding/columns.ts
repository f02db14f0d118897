import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import { Unreadable } from "./conventions";
import type { FieldOf } from "./header";
import type { RawRecord } from "./raw-record";
import { type ColumnMap, type RecordType, spelling } from "./record-type";
import { isClock } from "./times";

const MOST_COLUMNS = 200;
export const SAMPLED_RECORDS = 200;

export const columnSchema = z.object({ name: z.string().max(200), field: z.string().max(100).nullable() });
export type Column = z.infer<typeof columnSchema>;

const SKILL_NAMES = /^(skill|plugin)(used|invoked|slug|title)$/;

/** What a person may call a field, in lower case without spaces. Only files are read by these: no live report is. */
const LIKELY: [field: string, names: RegExp][] = [
  ["skill", SKILL_NAMES],
  ["success", /^(run|task|test)?(result|status|outcome|verdict|passfail|ok|worked|(is|was)?success(ful)?)$/],
  [
    "at",
    /^(run|execution|trial|start|started|event|ran|executed)?(date|day|time|datetime|timestamp|at|on)(utc)?$|^when$|^timeofday$/,
  ],
  [
    "totalTokens",
    /^(tokens(used|total|spent|consumed)|(used|num|numberof|n)tokens|token(count|usage)|totaltokensused)$/,
  ],
  ["rating", /^(agent|user|star|skill|run)?(rating|stars)(15|outof5)?$/],
  ["durationMs", /^(duration|elapsed|latency|runtime|time)(in)?(ms|millis|milliseconds)$/],
  ["model", /^(modelname|modelid|llm)$/],
  ["agent", /^agentname$/],
  ["version", /^skillversion$/],
];

/** What was said of earlier files. */
export interface Recall {
  /** Every column that was ever given a field, by which a header can be found. */
  named: ColumnMap;
  /** For a file with just these columns. */
  mapFor(names: string[]): ColumnMap;
}

export interface ColumnOptions {
  /** It outranks what is recalled. */
  map?: ColumnMap;
  recall?: Recall;
}

/** For finding a file's header: the field that a name stands for, or has stood for. */
export function headerFieldOf(type: RecordType<unknown>, { map, recall }: ColumnOptions): FieldOf {
  const { fieldOf } = type.mapped({ ...recall?.named, ...map });
  return (name) => fieldOf(name) ?? (SKILL_NAMES.test(spelling(name)) ? "skill" : undefined);
}

/** The names in a file's header or, without one, in its first records. */
export function namesIn(header: string[] | undefined, records: RawRecord[]): string[] {
  const names = header ?? records.slice(0, SAMPLED_RECORDS).flatMap(({ fields = {} }) => Object.keys(fields));
  return [...new Set(names)].filter((name) => name !== "" && name.length <= 200).slice(0, MOST_COLUMNS);
}

/** Takes an unknown column for a field that the file lacks, where its name suggests it and most of its values fit. */
function guesses(type: RecordType<unknown>, names: string[], records: RawRecord[], given: ColumnMap): ColumnMap {
  const valuesOf = (name: string): unknown[] =>
    records
      .slice(0, SAMPLED_RECORDS)
      .flatMap(({ fields }) => (fields?.[name] == null || fields[name] === "" ? [] : [fields[name]]));
  // A day and a time of day are two halves of one field.
  const slotOf = (name: string, field?: string): string | undefined =>
    field === "at" && isClock(valuesOf(name)[0]) ? "clock" : field;
  const taken = new Set(names.map((name) => slotOf(name, type.fieldOf(name))));
  const map = new Map<string, string>();
  for (const name of names.filter(
    (each) => !type.fieldOf(each) && !Object.keys(given).some((said) => spelling(said) === spelling(each)),
  )) {
    const field = LIKELY.find(([each, pattern]) => type.fields.includes(each) && pattern.test(spelling(name)))?.[0];
    const slot = slotOf(name, field);
    if (!field || taken.has(slot)) continue;
    const values = valuesOf(name);
    const fits = (value: unknown): boolean => {
      const read = type.readValue(field, value);
      return slot === "clock" || !(read instanceof Unreadable) || read.ambiguous;
    };
    if (2 * values.filter(fits).length <= values.length) continue;
    taken.add(slot);
    map.set(name, field);
    for (const other of names) if (type.fieldOf(other) === field) map.set(other, field);
  }
  return Object.fromEntries(map);
}

export function checkMap(map: ColumnMap = {}, names: string[]): void {
  const missing = Object.keys(map).find((column) => !names.some((name) => spelling(name) === spelling(column)));
  if (missing !== undefined)
    throw new AppError("invalid", `There is no column ${quote(missing)}. The columns: ${names.map(quote).join(", ")}.`);
}

/** The reader for one file, with what it takes each column for. What the user says outranks every guess. */
export function readColumns<Value>(
  base: RecordType<Value>,
  names: string[],
  records: RawRecord[],
  { map, recall }: ColumnOptions,
): { type: RecordType<Value>; columns: Column[]; map: ColumnMap } {
  const given = { ...recall?.mapFor(names), ...map };
  const guessed = guesses(base.mapped(given), names, records, given);
  const type = base.mapped({ ...guessed, ...given });
  return { type, map: given, columns: names.map((name) => ({ name, field: type.fieldAmong(name, names) ?? null })) };
}
