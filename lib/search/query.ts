import { pairsOf } from "./document";
import type { SearchIndex } from "./search-index";
import { documentsAt, findTerm, type Segment } from "./segment";
import { pairHash, termHash } from "./term-hash";
import { tokenize } from "./tokenize";

export interface QueryTerm {
  hash: number;
  /** A whole number, so that sums are exact and equal texts tie in whatever order they are added up. */
  weight: number;
  isWord: boolean;
  /** For each segment, the term's position there or -1. */
  found: Int32Array;
}

export interface Query {
  /** Those that some document has, heaviest first. */
  terms: QueryTerm[];
  words: number;
  /** The weight of all its words, and of those that no document has. */
  mass: number;
  unknownMass: number;
}

/** The weight of a word that one document has, said once. */
export const RAREST = 256;
const REPEAT_SATURATION = 5;
const PAIR_WEIGHT = 0.3;
/** People say what they want first and give the background after it. */
const LEAD = { bonus: 0.5, words: 6 };
/** In a small or one-sided catalog, a word that every skill has is still no common word. */
const UNSEEN_SKILLS = 20;
const LEAST_RARITY = 0.25;
const MOST_TERMS = 256;

/** How many documents have a term, and its place in each segment that is to be scored. */
export type LookUp = (hash: number) => { having: number; found: Int32Array };

export function lookUp(index: SearchIndex, hash: number): ReturnType<LookUp> {
  const found = new Int32Array(index.length);
  let having = 0;
  for (let position = 0; position < index.length; position++) {
    const segment = index[position] as Segment;
    const at = findTerm(segment, hash);
    found[position] = at;
    having += documentsAt(segment, at);
  }
  return { having, found };
}

export function weighQuery(index: SearchIndex, text: string, find: LookUp = (hash) => lookUp(index, hash)): Query {
  const words = tokenize(text).map(termHash);
  const documents = index.reduce((sum, segment) => sum + segment.documents, 0);
  const idf = (having: number): number => Math.log(1 + (documents + UNSEEN_SKILLS - having + 0.5) / (having + 0.5));
  const rarity = (having: number): number => Math.max(LEAST_RARITY, idf(Math.max(having, 1)) / idf(1));
  const query: Query = { terms: [], words: new Set(words).size, mass: 0, unknownMass: 0 };
  for (const isWord of [true, false]) {
    for (const [hash, uses] of countUses(isWord ? words : pairsOf(words))) {
      const { having, found } = find(hash);
      const emphasis = ((isWord ? 1 : PAIR_WEIGHT) * uses * (1 + REPEAT_SATURATION)) / (uses + REPEAT_SATURATION);
      const weight = Math.ceil(RAREST * emphasis * rarity(having));
      if (having > 0) query.terms.push({ hash, weight, isWord, found });
      if (isWord) query.mass += weight;
      if (isWord && having === 0) query.unknownMass += weight;
    }
  }
  query.terms = query.terms.sort((a, b) => b.weight - a.weight).slice(0, MOST_TERMS);
  return query;
}

/** Two queries with the same signature give every document the same score. */
export function signatureOf({ terms, mass, unknownMass }: Query): number {
  return terms.reduce((sum, { hash, weight }) => pairHash(pairHash(sum, hash), weight), pairHash(mass, unknownMass));
}

function countUses(terms: number[]): Map<number, number> {
  const uses = new Map<number, number>();
  terms.forEach((term, at) => {
    uses.set(term, (uses.get(term) ?? 0) + 1 + LEAD.bonus * Math.exp(-at / LEAD.words));
  });
  return uses;
}
