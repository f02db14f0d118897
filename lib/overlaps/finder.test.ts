import { expect, test } from "vitest";
import { hasSharedData, sharedData } from "@/e2e/support/shared-data";
import { seededRandom } from "@/lib/common/random";
import { findSkills } from "@/lib/decoding/skills/find-skills";
import { folderTree } from "@/lib/decoding/skills/folder-tree";
import { overlapsAmong } from "./likeness/finder";
import { LEAST, phrasesOf, similarityOf } from "./likeness/measure";
import { packSketch, sketchOf, unpackSketch } from "./likeness/sketch";
import { madeUpBody, madeUpWords, withATenthChanged } from "./testing/edits";

const described = (description: string, rest = {}) => ({ description, body: "", ...rest });

test("descriptions compete by what they offer to a model", () => {
  const tables = described("Extract tables from PDF files into CSV.");
  expect(overlapsAmong([tables, described("Extracts a table from a scanned PDF file.")])).toMatchObject([
    { first: 0, second: 1, kind: "trigger" },
  ]);
  expect(overlapsAmong([tables, { ...tables, userOnly: true }])).toEqual([]);
  const asked = (task) => described(`Use when the user asks, wants or needs to ${task}.`);
  expect(overlapsAmong([asked("water balcony plants"), asked("sign legal contracts")])).toEqual([]);
  const other = described("Sign contracts online. Do not use for extracting tables from PDF files into CSV.");
  expect(overlapsAmong([tables, other, described(""), described("")])).toEqual([]);
});

test("in a large family every copy is reported, and not every pair", () => {
  const body = madeUpBody(seededRandom(1), 5);
  const pairs = overlapsAmong(Array.from({ length: 300 }, () => described("", { body })));
  expect(new Set(pairs.flatMap(({ first, second }) => [first, second])).size).toBe(300);
  expect(pairs.length).toBeLessThanOrEqual(300 * 20);
});

test("a sketch is read back from bytes at any offset", () => {
  const sketch = sketchOf(described("Plan a database migration.", { body: madeUpBody(seededRandom(2)) }));
  expect(unpackSketch(Buffer.concat([Buffer.of(0), packSketch(sketch)]).subarray(1))).toEqual(sketch);
});

test.skipIf(!hasSharedData)(
  "among real skills it finds what comparing all pairs does, and planted copies",
  async () => {
    const real = [];
    for await (const found of findSkills(await folderTree(sharedData("skills"))))
      if (!("refused" in found)) real.push({ description: found.document.description, body: found.document.body });
    const phrases = real.map(({ body }) => phrasesOf(body));
    const every = phrases.flatMap((a, first) =>
      phrases.flatMap((b, second) =>
        first < second && similarityOf(a, b) >= LEAST.copy ? [`${first} ${second}`] : [],
      ),
    );
    const random = seededRandom(3);
    const planted = real.map(({ body }) =>
      described(madeUpWords(random, 12), { body: withATenthChanged(body, random) }),
    );
    const found = new Set(
      overlapsAmong([...real, ...planted])
        .filter(({ kind }) => kind === "copy")
        .map(({ first, second }) => `${first} ${second}`),
    );
    expect(every.length).toBeGreaterThan(0);
    expect(every.filter((pair) => !found.has(pair))).toEqual([]);
    expect(real.map((_, at) => `${at} ${real.length + at}`).filter((pair) => !found.has(pair))).toEqual([]);
  },
  120_000,
);
