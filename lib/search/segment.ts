import { IN_NAME, type SearchDocument, TERM_BYTES } from "./document";
import { pairHash } from "./term-hash";

/** 13 bits of slot, 8 of weight and 32 of hash fill a double exactly, so postings sort as plain numbers. */
export const SEGMENT_SIZE = 8192;
const PER_TERM = SEGMENT_SIZE * 256;
const BUCKET_SHIFT = 18;

/** The postings of up to `SEGMENT_SIZE` documents, three bytes each. It never changes: an update builds another. */
export interface Segment {
  /** Sorted hashes. The postings of `terms[i]` lie from `starts[i]` to `starts[i + 1]`, in order of slot. */
  terms: Uint32Array;
  starts: Uint32Array;
  /** Where the hashes with each value of the top bits begin. */
  buckets: Uint32Array;
  slots: Uint16Array;
  weights: Uint8Array;
  /** By slot. */
  nameTerms: Uint8Array;
  /** By slot: a checksum of the document, and 0 for none. */
  stamps: Uint32Array;
  documents: number;
}

export const EMPTY_SEGMENT: Segment = unpack(new Float64Array(0));

/** The position of a hash in `terms`, or -1. */
export function findTerm({ terms, buckets }: Segment, hash: number): number {
  const bucket = hash >>> BUCKET_SHIFT;
  for (let at = buckets[bucket] as number, end = buckets[bucket + 1] as number; at < end; at++) {
    if (terms[at] === hash) return at;
  }
  return -1;
}

/** How many documents have the term at a position that `findTerm` gave. */
export function documentsAt({ starts }: Segment, at: number): number {
  return at < 0 ? 0 : (starts[at + 1] as number) - (starts[at] as number);
}

/** `changes` is by slot; null removes a document. */
export function withChanges(segment: Segment, changes: ReadonlyMap<number, SearchDocument | null>): Segment {
  const added = pack(changes);
  const replaced = new Uint8Array(SEGMENT_SIZE);
  for (const slot of changes.keys()) replaced[slot] = 1;
  const { terms, starts, slots, weights } = segment;
  const merged = new Float64Array(slots.length + added.length);
  let length = 0;
  let next = 0;
  for (let term = 0; term < terms.length; term++) {
    const base = (terms[term] as number) * PER_TERM;
    for (let at = starts[term] as number; at < (starts[term + 1] as number); at++) {
      const slot = slots[at] as number;
      if (replaced[slot]) continue;
      const posting = base + slot * 256 + (weights[at] as number);
      while (next < added.length && (added[next] as number) < posting) merged[length++] = added[next++] as number;
      merged[length++] = posting;
    }
  }
  merged.set(added.subarray(next), length);
  return unpack(merged.subarray(0, length + added.length - next));
}

/** One segment of some documents from several, each given by its slots. There must be room for them. */
export function pickDocuments(picks: [segment: Segment, slots: number[]][]): Segment {
  const postings: number[] = [];
  let taken = 0;
  for (const [{ terms, starts, slots, weights }, picked] of picks) {
    const newSlots = new Int16Array(SEGMENT_SIZE).fill(-1);
    for (const slot of picked) newSlots[slot] = taken++;
    for (let at = 0, term = 0; at < slots.length; at++) {
      const slot = newSlots[slots[at] as number] as number;
      if (slot < 0) continue;
      while ((starts[term + 1] as number) <= at) term++;
      postings.push((terms[term] as number) * PER_TERM + slot * 256 + (weights[at] as number));
    }
  }
  return unpack(Float64Array.from(postings).sort());
}

function pack(changes: ReadonlyMap<number, SearchDocument | null>): Float64Array {
  let bytes = 0;
  for (const document of changes.values()) bytes += document?.length ?? 0;
  const postings = new Float64Array(bytes / TERM_BYTES);
  let length = 0;
  for (const [slot, document] of changes) {
    if (!document) continue;
    const view = new DataView(document.buffer, document.byteOffset, document.length);
    for (let at = 0; at < document.length; at += TERM_BYTES) {
      postings[length++] = view.getUint32(at) * PER_TERM + slot * 256 + view.getUint8(at + 4);
    }
  }
  return postings.sort();
}

function unpack(postings: Float64Array): Segment {
  const terms = new Uint32Array(postings.length);
  const starts = new Uint32Array(postings.length + 1);
  const buckets = new Uint32Array(2 ** (32 - BUCKET_SHIFT) + 1);
  const slots = new Uint16Array(postings.length);
  const weights = new Uint8Array(postings.length);
  const nameTerms = new Uint8Array(SEGMENT_SIZE);
  const stamps = new Uint32Array(SEGMENT_SIZE);
  const used = new Uint8Array(SEGMENT_SIZE);
  let count = 0;
  let bucket = 0;
  for (let at = 0; at < postings.length; at++) {
    const hash = Math.floor((postings[at] as number) / PER_TERM);
    const rest = (postings[at] as number) - hash * PER_TERM;
    if (count === 0 || terms[count - 1] !== hash) {
      while (bucket <= hash >>> BUCKET_SHIFT) buckets[bucket++] = count;
      terms[count] = hash;
      starts[count++] = at;
    }
    const slot = rest >> 8;
    slots[at] = slot;
    weights[at] = rest & 255;
    used[slot] = 1;
    (stamps[slot] as number) += pairHash(hash, rest & 255);
    if (rest & IN_NAME) (nameTerms[slot] as number)++;
  }
  starts[count] = postings.length;
  buckets.fill(count, bucket);
  const documents = used.reduce((sum, one) => sum + one, 0);
  return {
    terms: terms.slice(0, count),
    starts: starts.slice(0, count + 1),
    buckets,
    slots,
    weights,
    nameTerms,
    stamps,
    documents,
  };
}
