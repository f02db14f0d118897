import { expect, test } from "vitest";
import { seededRandom } from "@/lib/common/random";
import { changesSince, stampsOf } from "./changes";
import { toDocument } from "./document";
import { lookUp } from "./query";
import { findsTheSame, search } from "./relevance";
import { EMPTY_INDEX, updateIndex } from "./search-index";
import { SEGMENT_SIZE } from "./segment";

const random = seededRandom(3);
const words = (count: number) => Array.from({ length: count }, () => `w${Math.floor(300 * random() ** 2)}x`).join(" ");
const document = () =>
  toDocument({
    name: words(2),
    description: words(12),
    syntheticQueries: [],
    topics: [],
    body: words(30),
    userOnly: random() < 0.1,
  });
const keysOf = ({ relevant }) => relevant.map(({ key }) => key).sort();

test("a search that is said to find the same does, after documents are added, changed and removed", () => {
  // Spread over two segments, and then a third.
  let index = updateIndex(
    EMPTY_INDEX,
    Array.from({ length: 4000 }, (_, at) => [4 * at, document()]),
  );
  const tasks = Array.from({ length: 300 }, () => words(4));
  const seen = { spared: 0, differed: 0 };
  for (const changes of [
    [
      [1, document()],
      [4, null],
    ],
    [
      [8, document()],
      [9000, document()],
    ],
    [[2 * SEGMENT_SIZE, document()]],
    [[12, null]],
  ]) {
    const next = updateIndex(index, changes);
    const since = changesSince(next, stampsOf(index));
    const { keys } = since;
    expect([...keys]).toEqual(changes.map(([key]) => key));
    for (const task of tasks) {
      const [before, after] = [search(index, task), search(next, task)];
      const isSpared = !keysOf(before).some((key) => keys.has(key)) && findsTheSame(next, since, task, before);
      if (isSpared) expect(keysOf(after)).toEqual(keysOf(before));
      seen.spared += Number(isSpared);
      seen.differed += Number(String(keysOf(after)) !== String(keysOf(before)));
    }
    index = next;
  }
  expect(seen.spared).toBeGreaterThan(600);
  expect(seen.differed).toBeGreaterThan(20);
});

test("terms are counted exactly in more segments than the sieve has bits", () => {
  const index = updateIndex(
    EMPTY_INDEX,
    Array.from({ length: 70 }, (_, at) => [Math.floor((at * SEGMENT_SIZE) / 2), document()]),
  );
  const since = changesSince(index, stampsOf(index));
  const hashes = [...index.flatMap(({ terms }) => [...terms]), 1, 2 ** 32 - 1];
  expect(hashes.map((hash) => since.lookUp(hash).having)).toEqual(hashes.map((hash) => lookUp(index, hash).having));
});
