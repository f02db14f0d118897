import { AppError } from "@/lib/common/errors";
import type { RawRecord } from "./raw-record";

export const HEADER_WITHIN_LINES = 40;

/** The field that a column or key stands for, if any. */
export type FieldOf = (name: string) => string | undefined;

interface Line {
  line: number;
  names: string[];
}

const filledIn = ({ names }: Line): number => names.filter(Boolean).length;

/**
 * The line with the most known field names, so that a title above the header is passed over. Where none has any,
 * `anyHeader` takes the first of the widest, for a person to say what its columns are.
 */
export function bestHeader<Candidate extends Line>(
  lines: Candidate[],
  fieldOf: FieldOf,
  anyHeader = false,
): (Candidate & { known: number }) | null {
  const [best] = lines
    .map((line) => ({ ...line, known: new Set(line.names.map(fieldOf).filter(Boolean)).size }))
    .sort((a, b) => b.known - a.known || (a.known === 0 ? filledIn(b) - filledIn(a) : 0));
  if (!best || (best.known === 0 && !(anyHeader && filledIn(best) > 1))) return null;
  const repeated = best.names.find((name, i, names) => fieldOf(name) && names.indexOf(name) !== i);
  if (repeated) throw new AppError("invalid", `Line ${best.line}: the column "${repeated}" appears twice. Remove one.`);
  return best;
}

/** A row of a table under its header's names. Null for an empty row, a comment or the header again. */
export function rowRecord(cells: (string | number | boolean)[], names: string[], line: number): RawRecord | null {
  const texts = cells.map((cell) => String(cell).trim());
  const filled = texts.filter((text) => text !== "");
  const isRepeatedHeader = names.every((name, i) => texts[i] === name);
  const isComment = filled.length === 1 && texts[0]?.startsWith("#");
  if (filled.length === 0 || isRepeatedHeader || isComment) return null;
  const fields = Object.fromEntries(cells.slice(0, names.length).map((cell, i) => [names[i], cell]));
  if (texts.slice(names.length).every((text) => text === "")) return { line, fields };
  return {
    line,
    problem: `The row has ${cells.length} cells and the header ${names.length}. Quote a cell that holds the delimiter.`,
    cells: { ...fields, "Further cells": cells.slice(names.length).join(", ") },
  };
}
