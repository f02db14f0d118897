import { and, eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { savedMatches } from "@/db/schema/gate";
import { today } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import { type Changes, changesSince, stampsOf } from "@/lib/search/changes";
import { ANALYZER } from "@/lib/search/document";
import { findsTheSame, SCORER } from "@/lib/search/relevance";
import type { SearchIndex } from "@/lib/search/search-index";
import type { PastQuery } from "../query-log/record-calls";
import { basisOf, type Entry, entryAt, keysOf, type MatchCache, recall } from "../retrieval/match-cache";

const EDITION = `${ANALYZER} ${SCORER}`;

/** What searches found in an earlier index, and how the present one differs from that. */
export interface Saved {
  found: MatchCache;
  changes: Changes;
}

const asBytes = ({ buffer, byteOffset, byteLength }: Uint32Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);
/** A copy, since a driver's bytes need not be aligned. */
const asWords = (bytes: Uint8Array): Uint32Array => new Uint32Array(new Uint8Array(bytes).buffer);

export async function loadMatches(db: Db, deploymentId: number, index: SearchIndex): Promise<Saved | null> {
  const [row] = await db
    .select()
    .from(savedMatches)
    .where(and(eq(savedMatches.deploymentId, deploymentId), eq(savedMatches.edition, EDITION)));
  const changes = row && changesSince(index, asWords(row.stamps));
  if (!row || !changes) return null;
  await giveWay();
  const found: MatchCache = { offsets: new Map(), pool: asWords(row.entries), used: 0 };
  for (const digest of row.digests.match(/\S+/g) ?? []) {
    found.offsets.set(digest, found.used);
    found.used += entryAt(found.pool, found.used).length;
  }
  return { found, changes };
}

export async function saveMatches(
  db: Db,
  deploymentId: number,
  index: SearchIndex,
  cache: MatchCache,
  digests: string[],
): Promise<void> {
  const known = digests.filter((digest) => cache.offsets.has(digest));
  const pool = new Uint32Array(cache.used);
  let used = 0;
  for (const digest of known) {
    const entry = recall(cache, digest) as Entry;
    pool.set(entry, used);
    used += entry.length;
  }
  const set = {
    edition: EDITION,
    day: today(),
    digests: known.join(" "),
    entries: asBytes(pool.subarray(0, used)),
    stamps: asBytes(stampsOf(index)),
  };
  await db.transaction(async (tx) => {
    await tx.delete(savedMatches).where(eq(savedMatches.deploymentId, deploymentId));
    await tx
      .insert(savedMatches)
      .values({ deploymentId, ...set })
      .onConflictDoNothing();
  });
}

/** A query's saved result, if searching the changed index is sure to give the same. */
export function stillTrue(
  { found, changes }: Saved,
  index: SearchIndex,
  { digest, query, candidates }: PastQuery & { digest: string },
): Entry | undefined {
  const entry = candidates === null ? recall(found, digest) : undefined;
  if (!entry || keysOf(entry).some((key) => changes.keys.has(key))) return undefined;
  return findsTheSame(index, changes, query, basisOf(entry)) ? entry : undefined;
}
