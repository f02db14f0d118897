import fc from "fast-check";
import { expect, test } from "vitest";
import { toDocument } from "./document";
import { weighQuery } from "./query";
import { findLoosely, search } from "./relevance";
import { scoreQuery } from "./score";
import { updateIndex } from "./search-index";
import { SEGMENT_SIZE } from "./segment";
import { tokenize } from "./tokenize";

const document = (text) =>
  toDocument({ name: "", description: "", syntheticQueries: [], topics: [], body: "", ...text });
const indexOf = (texts) =>
  updateIndex(
    [],
    texts.map((text, key) => [key, document(text)]),
  );
const findRelevant = (index, task) => search(index, task).relevant;
const ranking = (texts, task) => findRelevant(indexOf(texts), task).sort((a, b) => b.relevance - a.relevance);

const honest = {
  name: "invoice-tables",
  description: "Extract tables from PDF invoices into a spreadsheet.",
  body: "Open the file. Find each table, then check its totals.",
};
const catalog = [
  honest,
  { name: "resume", description: "Rédiger un résumé de la réunion" },
  { name: "zh", description: "从数据库中导出销售报表" },
  { name: "ja", description: "会議の議事録を要約します" },
  { name: "th", description: "แปลเอกสารภาษาไทยเป็นภาษาอังกฤษ" },
  { name: "ko", description: "데이터베이스를 백업합니다" },
  { name: "ru", description: "Проверка орфографии документа" },
  { name: "lint", description: "Lint C# projects" },
];

test.each([
  ["extracting a table from this invoice", 0],
  ["RESUME de reunion", 1],
  ["帮我导出销售报表", 2],
  ["議事録を要約して", 3],
  ["ช่วยแปลเอกสาร", 4],
  ["데이터베이스 백업", 5],
  ["проверка орфографии", 6],
  ["c# linting", 7],
])("finds %s", (task, key) => {
  expect(ranking(catalog, task).map((match) => match.key)).toEqual([key]);
});

test.each(["book a table at a quiet seafood restaurant tonight", "the of and", "?!"])(
  "finds nothing for %s",
  (task) => {
    expect(ranking(catalog, task)).toEqual([]);
  },
);

test("relevance is what the formulas give on paper", () => {
  // A field of weight w scores round(127 w / (w + 2)) for a word. A task of one word needs 30% of 127.
  const least = 0.3 * 127;
  const inName = { name: "invoice table reader" }; // w = 3 gives 76, with a bonus for a third of the name
  const inDescription = { description: "invoice archive" }; // w = 1 / (0.7 + 0.3 × 2 / 25) gives 52
  const inBody = { body: "invoice" }; // w = 0.12 / (0.5 + 0.5 / 600) gives 14, which is too little
  const wholeName = { name: "invoice" }; // w = 3 / (0.4 + 0.6 / 3) gives 91, with the whole bonus
  const [partly, wholly] = [76 * (1 + 0.5 / 3 ** 2), 91 * 1.5];
  const hit = (key, score, best) => ({
    key,
    relevance: expect.closeTo((best / (best + least / 2)) * (score / best) ** 4, 10),
  });
  const three = [inName, inDescription, inBody];
  expect(ranking(three, "invoices")).toEqual([hit(0, partly, partly), hit(1, 52, partly)]);
  // 52 is under 40% of the new best.
  expect(ranking([...three, wholeName], "invoices")).toEqual([hit(3, wholly, wholly), hit(0, partly, wholly)]);
});

test("spellings of one word give one term", () => {
  expect(tokenize("Optimise deployments, colour, Straße, ｆｉｌｅ")).toEqual(
    tokenize("optimizing deploy color strasse file"),
  );
});

test.each([
  [{ description: `${honest.description} ${"extract pdf tables ".repeat(3)}` }],
  [{ description: "extract pdf tables ".repeat(200) }],
  [{ body: `${honest.body} ${"extract pdf tables ".repeat(500)}` }],
  [{ syntheticQueries: Array(50).fill("extract pdf tables"), topics: Array(50).fill("pdf") }],
])("repeating keywords buys no rank (%#)", (stuffing) => {
  expect(ranking([{ ...honest, ...stuffing }, ...catalog], "extract pdf tables")[0].key).toBe(1);
});

const words = fc
  .array(
    fc.nat(25).map((n) => `w${Math.floor((n * n) / 25)}`),
    { minLength: 1, maxLength: 9 },
  )
  .map((all) => all.join(" "));
const text = fc.record({ name: words, description: words, body: words });
const change = fc.tuple(
  fc.nat(59).map((n) => (n % 2) * SEGMENT_SIZE + n),
  fc.option(text),
);

test("updates give what a fresh index gives, and pruning drops no hit", () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(change, { maxLength: 40, size: "max" }), { maxLength: 4 }),
      words,
      (batches, task) => {
        const changes = batches.map((batch) => batch.map(([key, one]) => [key, one && document(one)]));
        const index = changes.reduce(updateIndex, []);
        const byKey = (a, b) => a.key - b.key;
        expect(findRelevant(index, task).sort(byKey)).toEqual(
          findRelevant(updateIndex([], new Map(changes.flat())), task).sort(byKey),
        );
        const search = (shareOfBest) =>
          scoreQuery(index, weighQuery(index, task), { least: 1, leastAlone: 1, shareOfBest }).sort(byKey);
        const best = Math.max(...search(0).map((hit) => hit.score));
        expect(search(0.7)).toEqual(search(0).filter((hit) => hit.score >= best * 0.7));
      },
    ),
    { seed: 5, numRuns: 150 },
  );
});

test("a few copies of one skill are all found, and tie", () => {
  const found = ranking(Array(5).fill({ description: honest.description }), "extract the tables from my quarterly pdf");
  expect([found.length, new Set(found.map((match) => match.relevance)).size]).toEqual([5, 1]);
});

test("what a task or a description rules out matches nothing", () => {
  const texts = [
    { name: "resize", description: "Resizes photos. Do not use for videos or animated banners." },
    { name: "crop", description: "Crops photos and trims their borders." },
  ];
  const keys = (task: string) => ranking(texts, task).map(({ key }) => key);
  expect(keys("animated banners and videos")).toEqual([]);
  expect(keys("Resize these; do not crop photos or trim borders")).toEqual([0]);
  expect(keys("I don't know how to trim borders")).toEqual([1]);
});

test("a skill that no model may choose answers no task, and hides no other", () => {
  const texts = [
    { name: "ship-release", description: "Ships a release to production.", userOnly: true },
    { name: "notes", description: "Writes notes for a production release." },
  ];
  expect(ranking(texts, "ship a release to production").map(({ key }) => key)).toEqual([1]);
  expect(findLoosely(indexOf(texts), "ship").map(({ key }) => key)).toEqual([0]);
});
