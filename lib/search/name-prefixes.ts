import { type SearchDocument, TERM_BYTES } from "./document";
import type { SearchIndex } from "./search-index";
import { findTerm, SEGMENT_SIZE } from "./segment";
import { withoutAccents } from "./stop-words";
import { termHash } from "./term-hash";

const LONGEST_PREFIX = 8;

/** A document of the beginnings of the words in an id, for finding a skill while its name is half typed. */
export function prefixDocument(id: string): SearchDocument {
  const prefixes = prefixWords(id).flatMap((word) => Array.from(word, (_, at) => termHash(word.slice(0, at + 1))));
  const distinct = [...new Set(prefixes)];
  const view = new DataView(new ArrayBuffer(distinct.length * TERM_BYTES));
  for (const [at, hash] of distinct.entries()) view.setUint32(at * TERM_BYTES, hash);
  return new Uint8Array(view.buffer);
}

/** The keys whose ids have a word that begins with each word of the text. */
export function findByPrefixes(index: SearchIndex, text: string): number[] {
  const hashes = [...new Set(prefixWords(text))].slice(0, 32).map(termHash);
  return index.flatMap((segment, position) => {
    const found = hashes.map((hash) => findTerm(segment, hash));
    if (found.length === 0 || found.includes(-1)) return [];
    const matched = new Uint8Array(SEGMENT_SIZE);
    const keys: number[] = [];
    for (const term of found) {
      for (const slot of segment.slots.subarray(segment.starts[term], segment.starts[term + 1])) {
        if (++(matched[slot] as number) === found.length) keys.push(position * SEGMENT_SIZE + slot);
      }
    }
    return keys;
  });
}

function prefixWords(text: string): string[] {
  const words =
    withoutAccents(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return words.map((word) => word.slice(0, LONGEST_PREFIX));
}
