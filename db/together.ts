import { setImmediate as nextTurn } from "node:timers/promises";
import { AppError } from "@/lib/common/errors";
import { type Db, memoryOf } from "./connection";

const MOST = { atOnce: 250, waiting: 10_000 };

interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Lets concurrent callers share a statement or a transaction. `run` gets the items of all who waited, and gives a result
 * for each. Nobody joins a run that has begun, so a read sees every commit made before the call, as it would alone.
 *
 * A run starts once the event loop has taken in the requests that are ready. With `eager` it does not wait for that:
 * for a read that a page makes many times, and that would let bulk work in each time.
 */
export function together<Item, Result>(
  name: string,
  run: (db: Db, items: Item[]) => Promise<Result[]>,
  { eager = false } = {},
): (db: Db, item: Item) => Promise<Result> {
  async function drain(db: Db, line: { waiting: Waiter<Item, Result>[]; isMoving: boolean }): Promise<void> {
    line.isMoving = true;
    while (line.waiting.length > 0) {
      await (eager ? undefined : nextTurn());
      const group = line.waiting.splice(0, MOST.atOnce);
      try {
        const results = await run(
          db,
          group.map(({ item }) => item),
        );
        for (const [at, { resolve }] of group.entries()) resolve(results[at] as Result);
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    line.isMoving = false;
  }

  return (db, item) =>
    new Promise((resolve, reject) => {
      const line = memoryOf(db, `together.${name}`, () => ({ waiting: [] as Waiter<Item, Result>[], isMoving: false }));
      if (line.waiting.length >= MOST.waiting)
        throw new AppError("unavailable", "The database is not keeping up. Try again shortly.", { retryAfter: 2 });
      line.waiting.push({ item, resolve, reject });
      if (!line.isMoving) void drain(db, line);
    });
}
