import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { readBlocks } from "./blocks";

test("agrees with a CommonMark parser on where fenced code is", () => {
  const line = fc.constantFrom("```", "````", "~~~", "```sh", "  ```", "``` `x`", "# Title", "text", "");
  fc.assert(
    fc.property(fc.array(line, { maxLength: 14 }), (lines) => {
      const text = `${lines.join("\n")}\nend`;
      const expected = fromMarkdown(text).children.filter((node) => node.type === "code");
      const found = readBlocks(text).filter(({ type }) => type === "code");
      expect(found.map(({ line, lines }) => [line - 1, lines.join("\n")])).toEqual(
        expected.map(({ position, value }) => [position?.start.line, value]),
      );
    }),
    { seed: 1, numRuns: 400 },
  );
});
