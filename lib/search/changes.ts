import type { LookUp } from "./query";
import type { SearchIndex } from "./search-index";
import { documentsAt, findTerm, pickDocuments, SEGMENT_SIZE, type Segment } from "./segment";

export interface Changes {
  /** Of the documents that were added, changed or removed. */
  keys: ReadonlySet<number>;
  /** Those documents as they are now, under other slots. */
  documents: Segment;
  /** Counts a term in the whole index, and finds it among `documents`. */
  lookUp: LookUp;
}

const NOWHERE = { having: 0, found: Int32Array.of(-1) };
const SIEVE_SHIFT = 10;

/**
 * For many queries in a row. Their words repeat, and their pairs of words are in few segments or none: a sieve has, for
 * each range of hashes, a bit for every segment with a term in it. Past 32 segments, several share a bit.
 */
function quickLookUp(index: SearchIndex, documents: Segment): LookUp {
  const sieve = new Int32Array(2 ** (32 - SIEVE_SHIFT));
  for (const [position, { terms }] of index.entries())
    for (let at = 0; at < terms.length; at++) (sieve[(terms[at] as number) >>> SIEVE_SHIFT] as number) |= 1 << position;
  const known = new Map<number, ReturnType<LookUp>>();
  return (hash) => {
    const maybeIn = sieve[hash >>> SIEVE_SHIFT] as number;
    let term = maybeIn === 0 ? NOWHERE : known.get(hash | 0);
    if (term) return term;
    let having = 0;
    for (let position = 0; position < index.length; position++) {
      const segment = index[position] as Segment;
      if (maybeIn & (1 << position)) having += documentsAt(segment, findTerm(segment, hash));
    }
    if (having === 0) return NOWHERE;
    const at = findTerm(documents, hash);
    term = { having, found: at < 0 ? NOWHERE.found : Int32Array.of(at) };
    known.set(hash | 0, term);
    return term;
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
