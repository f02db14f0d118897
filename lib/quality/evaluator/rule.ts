import type { Dimension } from "@/lib/core/quality/quality";
import type { Subject } from "./subject";

export interface Hit {
  file: string;
  line: number;
  message: string;
  /** Thousandths taken from the dimension; the rule's own `weight` by default. `FATAL` makes the dimension 0. */
  weight?: number;
  fix?: string;
}

export interface Rule {
  id: string;
  dimension: Dimension;
  /** What it looks for, in a sentence. */
  summary: string;
  fix: string;
  weight: number;
  check: (subject: Subject) => Iterable<Hit> | AsyncIterable<Hit>;
}

/** Quotes a skill's own words in a message. */
export function quote(text: string): string {
  const flat = text.replaceAll("`", "").replace(/\p{C}/gu, " ").trim();
  return `“${flat.length > 120 ? `${flat.slice(0, 119)}…` : flat}”`.toWellFormed();
}

export function at(place: { file: string; line: number }, message: string, weight?: number): Hit {
  return { file: place.file, line: place.line, message, weight };
}
