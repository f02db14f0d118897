import { AppError } from "@/lib/common/errors";
import { Unreadable } from "@/lib/decoding/conventions";
import { isObject } from "@/lib/decoding/json";
import { readBoolean, readNumber } from "@/lib/decoding/numbers";
import { readTime } from "@/lib/decoding/times";

export type Fields = Record<string, unknown>;
export const isFields = isObject;

const spelling = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** The values under these names, in any spelling, in the order of the names. */
function valuesOf(fields: Fields, names: string[]): unknown[] {
  const entries = Object.entries(fields).map(([key, value]) => ({ key: spelling(key), value }));
  return names
    .map(spelling)
    .flatMap((name) => entries.filter(({ key, value }) => key === name && value != null && value !== ""))
    .map(({ value }) => value);
}

export const pick = (fields: Fields, ...names: string[]): unknown => valuesOf(fields, names)[0];
export const fieldsIn = (fields: Fields, ...names: string[]): Fields => valuesOf(fields, names).find(isFields) ?? {};
export const listIn = (fields: Fields, ...names: string[]): unknown[] =>
  valuesOf(fields, names).find(Array.isArray) ?? [];

export function textIn(fields: Fields, ...names: string[]): string | null {
  const value = valuesOf(fields, names).find((each) => typeof each === "string" || typeof each === "number");
  return value === undefined ? null : String(value).trim() || null;
}

/** A number that a score rests on: one that cannot be read refuses its record. */
export function numberIn(fields: Fields, ...names: string[]): number | null {
  const value = pick(fields, ...names);
  const number = value === undefined ? null : readNumber(value, "decimal");
  if (number instanceof Unreadable) throw new AppError("invalid", `${names[0]}: ${number.message}`);
  return number;
}

/** Tokens, time or cost. Tools write 0, or a word, where they measured nothing. */
export function measuredIn(fields: Fields, ...names: string[]): number | null {
  const number = readNumber(pick(fields, ...names), /tokens/.test(names[0] ?? "") ? "count" : "decimal");
  return typeof number === "number" && number > 0 ? number : null;
}

export function booleanIn(fields: Fields, ...names: string[]): boolean | null {
  return (
    valuesOf(fields, names)
      .map(readBoolean)
      .find((value) => typeof value === "boolean") ?? null
  );
}

/** No figure rests on a trial's time, so one that cannot be read is unknown. */
export function timeIn(fields: Fields, ...names: string[]): string | null {
  const value = pick(fields, ...names);
  const time = value === undefined ? null : readTime(value);
  return typeof time === "number" ? new Date(time).toISOString() : null;
}
