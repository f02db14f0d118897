import { type LookUp, lookUp } from "./query";
import type { SearchIndex } from "./search-index";
import { findTerm, pickDocuments, SEGMENT_SIZE, type Segment } from "./segment";

export interface Changes {
  /** Of the documents that were added, changed or removed. */
  keys: ReadonlySet<number>;
  /** Those documents as they are now, under other slots. */
  documents: Segment;
  /** Counts a term in the whole index, and finds it among `documents`. */
  lookUp: LookUp;
}

const NOWHERE = { having: 0, found: Int32Array.of(-1) };
const SIEVE_SHIFT = 6;

/** For many queries in a row: their words repeat, and a sieve of bits rules out most pairs, which no document has. */
function quickLookUp(index: SearchIndex, documents: Segment): LookUp {
  const sieve = new Int32Array(2 ** (32 - SIEVE_SHIFT - 5));
  const wordOf = (hash: number): number => hash >>> (SIEVE_SHIFT + 5);
  const bitOf = (hash: number): number => 1 << (hash >>> SIEVE_SHIFT);
  for (const { terms } of index) for (const hash of terms) (sieve[wordOf(hash)] as number) |= bitOf(hash);
  const counts = new Map<number, number>();
  return (hash) => {
    if (((sieve[wordOf(hash)] as number) & bitOf(hash)) === 0) return NOWHERE;
    const having = counts.get(hash | 0) ?? lookUp(index, hash).having;
    counts.set(hash | 0, having);
    const at = findTerm(documents, hash);
    return { having, found: at < 0 ? NOWHERE.found : Int32Array.of(at) };
  };
}

/** A checksum of each document, by key. */
export function stampsOf(index: SearchIndex): Uint32Array {
  const all = new Uint32Array(index.length * SEGMENT_SIZE);
  for (const [position, { stamps }] of index.entries()) all.set(stamps, position * SEGMENT_SIZE);
  return all;
}

/** How an index differs from the one that had these stamps. Null where so much does that it is as good as new. */
export function changesSince(index: SearchIndex, before: Uint32Array): Changes | null {
  const [now, keys] = [stampsOf(index), new Set<number>()];
  const picks = index.map((segment): [Segment, number[]] => [segment, []]);
  for (let key = 0; key < Math.max(now.length, before.length); key++) {
    if ((now[key] ?? 0) === (before[key] ?? 0)) continue;
    if (keys.add(key).size > SEGMENT_SIZE) return null;
    picks[Math.floor(key / SEGMENT_SIZE)]?.[1].push(key % SEGMENT_SIZE);
  }
  const documents = pickDocuments(picks.filter(([, slots]) => slots.length > 0));
  let quick: LookUp | undefined;
  return {
    keys,
    documents,
    lookUp(hash) {
      quick ??= quickLookUp(index, documents);
      return quick(hash);
    },
  };
}
