import type { Db } from "@/db/connection";
import { giveWay } from "@/lib/common/give-way";
import { singleton } from "@/lib/common/singleton";
import { searchOfCall } from "../retrieval/call-matches";
import { entryOf, keysOf, type MatchCache, matchCacheOf, recall, remember } from "../retrieval/match-cache";
import type { Snapshot } from "../snapshot/snapshot";
import { type QuerySource, readAhead } from "./query-source";
import { loadMatches, type Saved, saveMatches, stillTrue } from "./saved-matches";

/** Fewer queries than this are searched about as soon as saved results could be read or written. */
export const WORTH_SAVING = 200;

interface Progress {
  /** Held from one call to the next, until the queries have all been through. */
  saved?: Saved | null;
  /** How many queries there were when their results in this index were last saved. */
  savedCount: number;
}

const progressByIndex = singleton("saved-matches", () => new WeakMap<MatchCache, Map<number, Progress>>());

function progressOf(cache: MatchCache, deploymentId: number): Progress {
  const byDeployment = progressByIndex.get(cache) ?? new Map<number, Progress>();
  const progress = byDeployment.get(deploymentId) ?? { savedCount: 0 };
  progressByIndex.set(cache, byDeployment.set(deploymentId, progress));
  return progress;
}

/**
 * Visits each query with the keys of its relevant skills: remembered, saved and still true, or searched for now.
 * It stops at `deadline`, and gives the number that are left.
 */
export async function searchQueries(
  db: Db,
  snapshot: Snapshot,
  { deploymentId, counts, texts }: QuerySource,
  visit: (digest: string, keys: Uint32Array, count: number) => void,
  deadline = Number.POSITIVE_INFINITY,
): Promise<number> {
  const { index } = snapshot;
  const cache = matchCacheOf(index);
  const progress = deploymentId ? progressOf(cache, deploymentId) : undefined;
  const unknown = counts.filter(([digest, count]) => {
    const entry = recall(cache, digest);
    if (entry) visit(digest, keysOf(entry), count);
    return !entry;
  });
  if (deploymentId && progress && progress.saved === undefined && unknown.length >= WORTH_SAVING)
    progress.saved = await loadMatches(db, deploymentId, index);
  const saved = progress?.saved;
  const unchanged = saved?.changes.keys.size === 0 && saved.found;
  const unread = unknown.flatMap(([digest, count]) => {
    const entry = unchanged && recall(unchanged, digest);
    if (!entry) return digest;
    remember(cache, digest, entry);
    visit(digest, keysOf(entry), count);
    return [];
  });
  let pending = unread.length;
  // With the cache full, asking again would get no further, so the deadline no longer applies.
  let resumable = true;
  for await (const some of readAhead(texts, unread)) {
    for (const past of some) {
      const entry = (saved && stillTrue(saved, index, past)) || entryOf(searchOfCall(snapshot, past));
      resumable = remember(cache, past.digest, entry) && resumable;
      visit(past.digest, keysOf(entry), past.count);
      if (--pending > 0 && resumable && performance.now() > deadline) return pending;
      await giveWay();
    }
  }
  if (!deploymentId || !progress) return 0;
  // Live calls add results without a search here, and forgotten queries make room for new ones.
  const before = unchanged ? unchanged.offsets.size : progress.savedCount;
  const isDue = Math.max(Math.abs(counts.length - before), unread.length) >= WORTH_SAVING;
  Object.assign(progress, { saved: undefined, savedCount: isDue ? counts.length : before });
  if (isDue)
    await saveMatches(
      db,
      deploymentId,
      index,
      cache,
      counts.map(([digest]) => digest),
    );
  return 0;
}
