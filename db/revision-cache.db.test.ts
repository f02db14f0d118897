import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { type Known, revisionCache } from "./revision-cache";
import { bumpRevision } from "./revisions";
import { testDatabase } from "./testing/database";

const t = testDatabase();

/** Each value is the number of its load. */
function counting(name: string, topics: [string, ...string[]] = ["a"], max = 1) {
  const cache = revisionCache<number>(name, { topics, max });
  const loads: (Known<number> | undefined)[] = [];
  const get = (key?: string, seen?: number[]) => cache(t.db, { key, seen, load: async (known) => loads.push(known) });
  return { cache, loads, get };
}

test("callers share one load, and a change of any topic hands the next load what was known", async () => {
  const { get, loads } = counting("one", ["a", "b"]);
  await bumpRevision(t.db, "a");
  expect(await Promise.all([get(), get(), get()])).toEqual([1, 1, 1]);
  await bumpRevision(t.db, "b");
  expect([await get(), await get()]).toEqual([2, 2]);
  expect(loads).toEqual([undefined, { value: 1, revision: 1 }]);
});

test("a revision that goes backwards empties every cache, even one whose own topic looks the same", async () => {
  const [first, other] = [counting("first"), counting("other", ["b"])];
  await bumpRevision(t.db, "a");
  await Promise.all([first.get(), other.get()]);
  await t.db.execute(sql`update revisions set value = 0`);
  expect([await first.get(), await other.get(), await first.get()]).toEqual([2, 2, 2]);
  expect([first.loads[1], other.loads[1]]).toEqual([undefined, undefined]);
});

test("a caller that was overtaken is not taken for a restore", async () => {
  const { get } = counting("one");
  await bumpRevision(t.db, "a");
  expect([await get(), await get("", [0])]).toEqual([1, 1]);
});

test("the least recently used key goes first, and a failed load is not kept", async () => {
  const { cache, get } = counting("two", ["a"], 2);
  await expect(cache(t.db, { key: "x", load: () => Promise.reject(new Error("away")) })).rejects.toThrow("away");
  const values: number[] = [];
  for (const key of "xyxzxy") values.push(await get(key));
  expect(values).toEqual([1, 2, 1, 3, 1, 4]);
});
