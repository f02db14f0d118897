import { offeredBy, withoutExclusions } from "./exclusions";
import { pairHash, termHash } from "./term-hash";
import { tokenize } from "./tokenize";

export interface SkillText {
  name: string;
  description: string;
  syntheticQueries: readonly string[];
  topics: readonly string[];
  body: string;
  /** No model may choose it, so it answers no task. A person's search still finds it. */
  userOnly?: boolean;
}

/** Five bytes a term: its hash, then its weight (1 to `MAX_WEIGHT`) with `IN_NAME` added where the name has it. */
export type SearchDocument = Uint8Array;

/** Raise it with any change to the tokenizer or the weights: stored documents of another number are made again. */
export const ANALYZER = 2;
export const TERM_BYTES = 5;
export const MAX_WEIGHT = 127;
export const IN_NAME = 128;
/** The term that marks a `userOnly` skill. No word has a space in it. */
export const USER_ONLY = termHash("user only");

/** BM25F against fixed typical lengths, so that a document does not depend on the rest of the catalog. */
const FIELDS = {
  name: { weight: 3, typicalLength: 3, lengthEffect: 0.6, terms: 32 },
  description: { weight: 1, typicalLength: 25, lengthEffect: 0.3, terms: 300 },
  syntheticQueries: { weight: 1, typicalLength: 20, lengthEffect: 0.3, terms: 300 },
  topics: { weight: 1, typicalLength: 6, lengthEffect: 0.3, terms: 64 },
  body: { weight: 0.25, typicalLength: 600, lengthEffect: 0.5, terms: 256 },
};
type Field = (typeof FIELDS)[keyof typeof FIELDS];
const SATURATION = 2;
export const BODY_CHARS = 60_000;
const MOST_BODY_USES = 30;

export function toDocument(text: SkillText): SearchDocument {
  const weights = new Map<number, number>();
  const add = (term: number, weight: number): void => void weights.set(term, (weights.get(term) ?? 0) + weight);
  const name = hashes(text.name);
  const fields: [Field, number[][]][] = [
    [FIELDS.name, [name]],
    [FIELDS.description, [hashes(offeredBy(text.description))]],
    [FIELDS.syntheticQueries, text.syntheticQueries.map(hashes)],
    [FIELDS.topics, text.topics.map(hashes)],
  ];
  const pairs = new Map<number, number>();
  for (const [field, phrases] of fields) {
    // A term counts once in a field, while every repeat adds to the field's length: stuffing can only lose.
    const all = phrases.flat();
    const weight = field.weight / lengthPenalty(field, all.length);
    for (const term of [...new Set(all)].slice(0, field.terms)) add(term, weight);
    for (const pair of phrases.flatMap(pairsOf).slice(0, field.terms)) {
      pairs.set(pair, Math.max(pairs.get(pair) ?? 0, Math.min(weight, 1)));
    }
  }
  const body = hashes(withoutExclusions(text.body.slice(0, BODY_CHARS)));
  const perUse = FIELDS.body.weight / lengthPenalty(FIELDS.body, body.length);
  let room = FIELDS.body.terms;
  for (const [term, uses] of distinctUses(body)) {
    if (weights.has(term) || room-- > 0) add(term, perUse * Math.min(uses, MOST_BODY_USES));
  }
  for (const [pair, weight] of pairs) add(pair, weight);
  if (text.userOnly) add(USER_ONLY, 1);
  // Bodies hold code and tables, which repeat by nature.
  const kept = Math.min(freshness(body, 0.5), ...fields.map(([, phrases]) => freshness(phrases.flat(), 0.9)));
  return encode(weights, new Set(name.slice(0, FIELDS.name.terms)), kept);
}

export function pairsOf(terms: number[]): number[] {
  return terms.slice(1).map((term, at) => pairHash(terms[at] as number, term));
}

function hashes(text: string): number[] {
  return tokenize(text).map(termHash);
}

function lengthPenalty({ typicalLength, lengthEffect }: Field, length: number): number {
  return 1 - lengthEffect + (lengthEffect * length) / typicalLength;
}

/** How many different words each term follows, most first. A phrase pasted a hundred times is one use. */
function distinctUses(terms: number[]): [term: number, uses: number][] {
  const seen = new Set<number>();
  const uses = new Map<number, number>();
  terms.forEach((term, at) => {
    const context = pairHash(terms[at - 1] ?? 0, term) | 0;
    if (seen.has(context)) return;
    seen.add(context);
    uses.set(term, (uses.get(term) ?? 0) + 1);
  });
  return [...uses].sort((a, b) => b[1] - a[1]);
}

/** 1 for any ordinary text. It falls where a field says the same three words in a row again and again. */
function freshness(terms: number[], usual: number): number {
  const runs = pairsOf(pairsOf(terms));
  return runs.length === 0 ? 1 : Math.max(0.5, Math.min(1, new Set(runs).size / runs.length / usual) ** 2);
}

function encode(weights: Map<number, number>, name: Set<number>, scale: number): SearchDocument {
  const document = new Uint8Array(weights.size * TERM_BYTES);
  const view = new DataView(document.buffer);
  let at = 0;
  for (const [term, weight] of weights) {
    const saturated = Math.max(1, Math.round((MAX_WEIGHT * scale * weight) / (weight + SATURATION)));
    view.setUint32(at, term);
    view.setUint8(at + 4, saturated + (name.has(term) ? IN_NAME : 0));
    at += TERM_BYTES;
  }
  return document;
}
