import { expect, test } from "vitest";
import { diffFiles } from "./diff-files";
import { markdownTree } from "./markdown";
import { sourcePage } from "./source-page";

test("HTML in Markdown stays text, and hidden characters are spelled out", async () => {
  const tree = await markdownTree("<script>alert(1)</script>\n\na\u202Eb");
  expect(tree.children).toMatchObject([
    { type: "text", value: "<script>alert(1)</script>" },
    { type: "text" },
    { tagName: "p", children: [{ value: "a‹U+202E›b" }] },
  ]);
});

test.each([
  ["long", "a".repeat(100_001)],
  ["deep", `${">".repeat(100)} a`],
  ["made of many parts", "# a\n".repeat(5001)],
])("Markdown that is too %s has no tree", async (_, text) => expect(await markdownTree(text)).toBeNull());

test("following the pages of a file shows every line once, however long the lines are", () => {
  const lines = Array.from({ length: 2500 }, (_, at) => `${at}${at % 500 < 40 ? "x".repeat(6000) : ""}`);
  const seen = [];
  for (let line = 1, before = null; line <= lines.length; ) {
    const page = sourcePage(`${lines.join("\n")}\n`, line);
    expect([page.first, page.earlier, page.total]).toEqual([line, before, lines.length]);
    expect(page.lines.map(({ text }) => text).join("").length).toBeLessThan(160_000);
    seen.push(...page.lines.map(({ text, cut }) => text + "x".repeat(cut)));
    [before, line] = [line, line + page.lines.length];
  }
  expect(seen).toEqual(lines);
  expect(sourcePage("a\nb", 99)).toMatchObject({ first: 1, total: 2 });
});

test("a comparison stops where the page is full", async () => {
  const added = [new Uint8Array(), Buffer.from(`${"x".repeat(4000)}\n`.repeat(50))];
  expect((await diffFiles([added, added])).map((hunks) => hunks?.[0].lines.length)).toEqual([50, undefined]);
});
