import { shingles } from "@/lib/quality/evaluator/shingles";
import { BODY_CHARS } from "@/lib/search/document";
import { offeredBy } from "@/lib/search/exclusions";
import { pairHash, termHash } from "@/lib/search/term-hash";
import { tokenize } from "@/lib/search/tokenize";

export const OVERLAP_KINDS = ["copy", "trigger"] as const;
export type OverlapKind = (typeof OVERLAP_KINDS)[number];

/** The least similarity that is reported. */
export const LEAST: Record<OverlapKind, number> = { copy: 0.5, trigger: 0.4 };

export interface Wording {
  description: string;
  /** SKILL.md without its front matter. */
  body: string;
  /** No model may choose it, so its description competes with none. */
  userOnly?: boolean;
}

const PHRASE_WORDS = 3;
/** A line counts as this many phrases. */
const LINE_WEIGHT = 2;
/** Fewer would be alike by chance. */
const FEWEST = { phrases: 10, terms: 3 };

/** Distinct and sorted; empty where there are too few. */
function setOf(hashes: number[], fewest: number): Int32Array {
  const sorted = Int32Array.from(hashes).sort();
  const distinct = sorted.filter((hash, at) => hash !== sorted[at - 1]);
  return distinct.length < fewest ? new Int32Array() : distinct;
}

/** The distinct lines that have a word. */
export function linesOf(body: string): string[] {
  return [...new Set(body.split("\n").map((line) => line.trim()))].filter((line) => /[\p{L}\p{N}]/u.test(line));
}

/** A body's phrases and whole lines. Phrases outlast new line breaks, and lines hold up where the text is terse. */
export function phrasesOf(body: string): Int32Array {
  const text = body.slice(0, BODY_CHARS);
  const phrases = shingles(text, PHRASE_WORDS);
  if (phrases.length < FEWEST.phrases) return new Int32Array();
  for (const line of linesOf(text).map(termHash)) for (let n = 0; n < LINE_WEIGHT; n++) phrases.push(pairHash(line, n));
  return setOf(phrases, FEWEST.phrases);
}

/** "Use when the user asks…" is in most descriptions, and names no task. */
const FORMULA = new Set(tokenize("user asks wants needs mentions says skill trigger"));

/** The search terms of what a description offers, without what it rules out. */
export function offeredTerms(description: string): string[] {
  return tokenize(offeredBy(description)).filter((term) => !FORMULA.has(term));
}

export function termsOf({ description, userOnly }: Wording): Int32Array {
  return setOf(userOnly ? [] : offeredTerms(description).map(termHash), FEWEST.terms);
}

/** Jaccard's index of two sorted sets: what both have, over what either has. */
export function similarityOf(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const [left, right] = [a[i] as number, b[j] as number];
    if (left === right) shared++;
    if (left <= right) i++;
    if (right <= left) j++;
  }
  return shared && shared / (a.length + b.length - shared);
}
