import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { foldCase } from "@/lib/common/skill-id";
import type { Fields } from "../schemas";

/** Ids that Skillgauge made from a row's values or its place in a file. They are not the sender's word. */
const DERIVED_ID = /^(auto|file|trial|sc|cpe|harbor)-[0-9a-f]{24}/;
/** Values that two runs seldom share by chance. */
const MEASURES = ["totalTokens", "inputTokens", "outputTokens", "durationMs", "costUsd", "reason"];
/** What a sender may fill in beside a file. */
const LABELS = ["id", "skills", "agent", "model", "version"];

export interface Likeness {
  /** Fields that both give, with different values. */
  differing: string[];
  /** The later one gives a field that the earlier lacks. */
  isFuller: boolean;
  /** How far what they share tells one row from another: 0 not at all, 1 among many such rows, 2 by itself. */
  weight: number;
}

export const isTimelessId = (id: string): boolean => id.startsWith("file-") && DERIVED_ID.test(id);

function comparable(field: string, value: unknown): unknown {
  if (field === "id") return DERIVED_ID.test(value as string) ? undefined : value;
  if (value === undefined) return value;
  if (field === "skill") return foldCase(value as string);
  if (field === "skills") return (value as string[]).map(foldCase).sort();
  return field === "at" ? Date.parse(value as string) : value;
}

export function compare(earlier: Fields, later: Fields): Likeness {
  const [differing, shared]: [string[], string[]] = [[], []];
  let isFuller = false;
  for (const field in later) {
    const [had, got] = [comparable(field, earlier[field]), comparable(field, later[field])];
    if (got === undefined) continue;
    if (had === undefined) isFuller = true;
    else (had === got || isDeepStrictEqual(had, got) ? shared : differing).push(field);
  }
  const telling = Number(shared.includes("at")) + Number(MEASURES.some((field) => shared.includes(field)));
  const isSameSource = earlier.id === later.id && !shared.includes("id") && !String(later.id).startsWith("auto-");
  return { differing, isFuller, weight: isSameSource ? 2 : telling && telling + Number(shared.includes("id")) };
}

/** One date is the other with its day and month exchanged. */
export function isSwapped(earlier: Fields, later: Fields): boolean {
  const [year, month, day] = String(earlier.at).split(/[-T]/);
  return String(later.at).startsWith(`${year}-${day}-${month}`);
}

/** A row's values without its labels, as text that is equal for equal rows. */
export function contentOf(record: Fields): string {
  const fields = Object.keys(record).filter((field) => !LABELS.includes(field));
  return JSON.stringify(fields.sort().map((field) => [field, comparable(field, record[field])]));
}

/** A hash of each row's content and its place among equal rows, so that equal rows pair off one to one. */
export function printsOf(records: Fields[]): number[] {
  const seen = new Map<string, number>();
  return records.map((record) => {
    const content = contentOf(record);
    seen.set(content, (seen.get(content) ?? 0) + 1);
    return createHash("md5")
      .update(`${seen.get(content)}${content}`)
      .digest()
      .readUIntBE(0, 6);
  });
}
