import fc from "fast-check";
import { expect, test } from "vitest";
import { isAppError } from "@/lib/common/errors";
import { readSkillDocument } from "./skill-document";

const read = (text: string | Buffer) => readSkillDocument(Buffer.from(text), "pdf");
const file = (head: string) => `---\nname: pdf\n${head}\n---\n# Body\n`;
const CLEAN = file('description: "Use when: asked, café"');

test.each([
  ["the clean form", CLEAN, []],
  ["a folded block", file("description: >\n  Use when: asked,\n  café"), []],
  ["a literal block and a flow map", file("description: |-\n  Use when: asked, café\nmetadata: {a: 1}"), []],
  ["an unquoted colon", file("description: Use when: asked,\n  café"), ["invalid-yaml"]],
  ["a bad value beside a good one", file('description: "Use when: asked, café"\ntags: [a, b'), ["invalid-yaml"]],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n"), ["line-endings"]],
  ["a byte-order mark", `\uFEFF${CLEAN}`, ["encoding"]],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), ["encoding"]],
  ["Windows-1252", Buffer.from(CLEAN, "latin1"), ["encoding"]],
  ["a blank first line", `\n${CLEAN}`, ["late-front-matter"]],
  ["no closing fence", CLEAN.replace("\n---\n", "\n\n"), ["unclosed-front-matter"]],
])("reads %s", (_, text, defects) => {
  const document = read(text);
  expect(document).toMatchObject({ description: "Use when: asked, café", body: "# Body\n" });
  expect(document.defects.map(({ kind }) => kind)).toEqual(defects);
});

test("without front matter, the first paragraph describes it", () => {
  expect(read("# PDF\n\n**Tier:** 1\n\nSplits\nPDF files.\n\n---\n")).toMatchObject({
    description: "Splits PDF files.",
    defects: [{ kind: "no-front-matter" }],
  });
});

test.each([
  ["deep nesting", `x: ${"[".repeat(40)}${"]".repeat(40)}`, "SKILLGAUGE_MAX_NESTING"],
  ["an alias that holds itself", "x: &a [*a]", "invalid YAML"],
  ["many aliases", `a: &a [1,2]\nb: &b [${"*a,".repeat(20)}]\nc: [${"*b,".repeat(20)}]`, "alias"],
])("%s is a defect and loses no other key", (_, head, cause) => {
  expect(read(file(`description: Fine.\n${head}`))).toMatchObject({
    description: "Fine.",
    defects: [{ message: expect.stringContaining(cause) }],
  });
});

test("a long description is kept whole", () => {
  const { description, defects } = read(file(`description: ${"é".repeat(1025)}`));
  expect([description.length, defects]).toMatchObject([1025, [{ kind: "long-field", line: 3 }]]);
});

test.each([
  [" \n", "empty"],
  [Buffer.alloc(100, 1), "binary"],
])("refuses %j with the cause", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test("any front matter loads, or is refused in words", () => {
  const pieces = fc.constantFrom(
    "---",
    "\n",
    "name:",
    "description:",
    " ",
    "&a",
    "*a",
    "[",
    "{",
    '"',
    "- ",
    "!!binary ",
    "? ",
    "|",
    "\0",
    "x",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 25 }), (parts) => {
      try {
        return typeof read(`---\n${parts.join("")}`).description === "string";
      } catch (error) {
        return isAppError(error);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
