import { singleton } from "@/lib/common/singleton";
import type { Basis } from "@/lib/search/relevance";
import type { SearchIndex } from "@/lib/search/search-index";
import type { Search } from "../snapshot/snapshot";

/** 48 MB. Past it, further queries are searched each time. */
const MOST_KEYS = 12_000_000;
const HEAD = 3;

/** One search's result: how many keys it found, its signature, its bar, and then the keys. */
export type Entry = Uint32Array;

/** The relevant skills of past queries. Relevance owes nothing to a policy, so one search serves every preview. */
export interface MatchCache {
  /** Of each query's entry in the pool, by its digest. */
  offsets: Map<string, number>;
  pool: Uint32Array;
  used: number;
}

const caches = singleton("match-caches", () => new WeakMap<SearchIndex, MatchCache>());

/** Any change of text moves the weight of words, so each index has a cache of its own. */
export function matchCacheOf(index: SearchIndex): MatchCache {
  const cache = caches.get(index) ?? { offsets: new Map(), pool: new Uint32Array(1024), used: 0 };
  caches.set(index, cache);
  return cache;
}

export function entryOf({ signature, bar, matches }: Search): Entry {
  return new Uint32Array([matches.length, signature, bar, ...matches.map(({ skill }) => skill.key)]);
}

export const keysOf = (entry: Entry): Uint32Array => entry.subarray(HEAD);
export const basisOf = (entry: Entry): Basis => ({ signature: entry[1] as number, bar: entry[2] as number });

export function entryAt(pool: Uint32Array, offset: number): Entry {
  return pool.subarray(offset, offset + HEAD + (pool[offset] as number));
}

export function recall({ offsets, pool }: MatchCache, digest: string): Entry | undefined {
  const offset = offsets.get(digest);
  return offset === undefined ? undefined : entryAt(pool, offset);
}

/** False when there was no room. */
export function remember(cache: MatchCache, digest: string, entry: Entry): boolean {
  if (cache.offsets.has(digest)) return true;
  const end = cache.used + entry.length;
  // An entry of the map takes about as much as twenty keys.
  if (end + 20 * cache.offsets.size > MOST_KEYS) return false;
  if (end > cache.pool.length) {
    const larger = new Uint32Array(Math.min(MOST_KEYS, Math.ceil(end * 1.5)));
    larger.set(cache.pool);
    cache.pool = larger;
  }
  cache.offsets.set(digest, cache.used);
  cache.pool.set(entry, cache.used);
  cache.used = end;
  return true;
}
