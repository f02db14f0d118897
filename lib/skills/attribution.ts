import type { Db } from "@/db/connection";
import { isContention } from "@/db/errors";
import { takeLock } from "@/db/locks";
import { ATTRIBUTION_TOPIC, bumpRevision, readRevision } from "@/db/revisions";

const MOST_TRIES = 8;
const STALE = Symbol("stale");

/** Starts a transaction that changes what names mean or whom keys count for. It waits for writes of evidence in flight. */
export async function lockAttribution(tx: Db): Promise<void> {
  await takeLock(tx, ATTRIBUTION_TOPIC);
  await bumpRevision(tx, ATTRIBUTION_TOPIC);
}

/** Keeps names and trust as they are until the transaction ends. */
export function holdAttribution(tx: Db): Promise<void> {
  return takeLock(tx, ATTRIBUTION_TOPIC, "shared");
}

/**
 * Writes evidence under names and trust that are still true at commit. `resolve` reads them outside the transaction;
 * if a merge or a change of trust slips in between, or the write loses a race (`isRace`), both run again.
 */
export async function withAttribution<Resolved, Result>(
  db: Db,
  resolve: (revision: number) => Promise<Resolved>,
  write: (tx: Db, resolved: Resolved, attempt: number) => Promise<Result>,
  isRace: (error: unknown) => boolean = () => false,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      const revision = await readRevision(db, ATTRIBUTION_TOPIC);
      const resolved = await resolve(revision);
      const result = await db.transaction(async (tx) => {
        await holdAttribution(tx);
        return (await readRevision(tx, ATTRIBUTION_TOPIC)) === revision ? write(tx, resolved, attempt) : STALE;
      });
      if (result !== STALE) return result;
    } catch (error) {
      if (attempt >= MOST_TRIES || !(isContention(error) || isRace(error))) throw error;
    }
  }
}
