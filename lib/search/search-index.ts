import type { SearchDocument } from "./document";
import { EMPTY_SEGMENT, findTerm, SEGMENT_SIZE, type Segment, withChanges } from "./segment";

/** Documents under small whole-number keys. Scores depend on what it holds, never on the order in which that came. */
export type SearchIndex = readonly Segment[];

export const EMPTY_INDEX: SearchIndex = [];

/** A new index that shares the untouched segments of the old one. A null document removes its key. */
export function updateIndex(index: SearchIndex, changes: Iterable<[key: number, SearchDocument | null]>): SearchIndex {
  const bySegment = new Map<number, Map<number, SearchDocument | null>>();
  for (const [key, document] of changes) {
    const position = Math.floor(key / SEGMENT_SIZE);
    bySegment.set(position, (bySegment.get(position) ?? new Map()).set(key % SEGMENT_SIZE, document));
  }
  if (bySegment.size === 0) return index;
  const length = Math.max(index.length, Math.max(...bySegment.keys()) + 1);
  return Array.from({ length }, (_, position) => {
    const segment = index[position] ?? EMPTY_SEGMENT;
    const slots = bySegment.get(position);
    return slots ? withChanges(segment, slots) : segment;
  });
}

/** The keys of the documents that have a term. */
export function keysWith(index: SearchIndex, term: number): number[] {
  return index.flatMap((segment, position) => {
    const found = findTerm(segment, term);
    if (found < 0) return [];
    const slots = segment.slots.subarray(segment.starts[found], segment.starts[found + 1]);
    return Array.from(slots, (slot) => position * SEGMENT_SIZE + slot);
  });
}

export function indexBytes(index: SearchIndex): number {
  const arrays = index.flatMap((segment) => Object.values(segment).filter(ArrayBuffer.isView));
  return arrays.reduce((sum, array) => sum + array.byteLength, 0);
}
