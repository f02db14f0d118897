import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { type Db, memoryOf } from "./connection";
import { currentRevision } from "./revisions";

/** What was kept before a change, and the revision of the cache's first topic that it covers. */
export interface Known<Value> {
  value: Value;
  revision: number;
}

interface Held<Value> {
  value: Value;
  revisions: number[];
  /** How many restores had been noticed when it was loaded. */
  restores: number;
}

interface Slot<Value> {
  held?: Held<Value>;
  inTurn: LimitFunction;
}

export interface Lookup<Value> {
  key?: string;
  /** The topics' revisions, where the caller has just read them. */
  seen?: number[];
  /** Makes a new value, from the one before if that helps. Readers may still hold the old one, so leave it as it is. */
  load(known: Known<Value> | undefined): Promise<Value>;
}

const atMost = (a: number[], b: number[]): boolean => a.every((revision, at) => revision <= (b[at] as number));

/**
 * Keeps up to `max` values in memory until one of `topics` changes. A value covers every change committed before the
 * call, by whichever process, and callers of one key share one load. Pass the database, not a transaction.
 *
 * A revision that goes backwards means that a backup was restored. Every value of every cache of that database is
 * then loaded again from nothing.
 */
export function revisionCache<Value>(
  name: string,
  { topics, max = 1 }: { topics: [string, ...string[]]; max?: number },
): (db: Db, lookup: Lookup<Value>) => Promise<Value> {
  return async (db, { key = "", seen, load }) => {
    const noticed = memoryOf(db, "restores", () => ({ restores: 0 }));
    const slots = memoryOf(db, `cache.${name}`, () => new LRUCache<string, Slot<Value>>({ max }));
    const slot = slots.get(key) ?? { inTurn: pLimit(1) };
    slots.set(key, slot);
    const read = (): Promise<number[]> => Promise.all(topics.map((topic) => currentRevision(db, topic)));
    const usable = (): Held<Value> | undefined => (slot.held?.restores === noticed.restores ? slot.held : undefined);

    const wanted = seen ?? (await read());
    const isExact = (held?: Held<Value>): held is Held<Value> => held?.revisions.join() === wanted.join();
    const ready = usable();
    if (isExact(ready)) return ready.value;
    return slot.inTurn(async () => {
      const loadedMeanwhile = usable();
      if (isExact(loadedMeanwhile)) return loadedMeanwhile.value;
      // Read again: a caller that was overtaken while it waited has not seen a restore.
      const revisions = await read();
      if (!atMost(usable()?.revisions ?? [], revisions)) noticed.restores++;
      const [held, { restores }] = [usable(), noticed];
      if (held && atMost(wanted, held.revisions)) return held.value;
      const value = await load(held && { value: held.value, revision: held.revisions[0] as number });
      slot.held = { value, revisions, restores };
      return value;
    });
  };
}
