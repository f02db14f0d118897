import { singleton } from "@/lib/common/singleton";
import type { SearchIndex } from "@/lib/search/search-index";

/** 48 MB. Past it, further queries are searched each time. */
const MOST_KEYS = 12_000_000;

/** The relevant skills of past queries. Relevance owes nothing to a policy, so one search serves every preview. */
export interface MatchCache {
  offsets: Map<string, number>;
  /** At each offset: how many keys, then the keys. */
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

export function recall({ offsets, pool }: MatchCache, digest: string): Uint32Array | undefined {
  const offset = offsets.get(digest);
  return offset === undefined ? undefined : pool.subarray(offset + 1, offset + 1 + (pool[offset] as number));
}

/** False when there was no room. */
export function remember(cache: MatchCache, digest: string, keys: number[]): boolean {
  if (cache.offsets.has(digest)) return true;
  const end = cache.used + 1 + keys.length;
  // An entry of the map takes about as much as twenty keys.
  if (end + 20 * cache.offsets.size > MOST_KEYS) return false;
  if (end > cache.pool.length) {
    const larger = new Uint32Array(Math.min(MOST_KEYS, Math.ceil(end * 1.5)));
    larger.set(cache.pool);
    cache.pool = larger;
  }
  cache.offsets.set(digest, cache.used);
  cache.pool[cache.used] = keys.length;
  cache.pool.set(keys, cache.used + 1);
  cache.used = end;
  return true;
}
