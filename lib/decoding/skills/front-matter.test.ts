import { expect, test } from "vitest";
import { readFrontMatter } from "./front-matter";

test.each([
  [31, undefined],
  [32, true],
  [10_000, true],
])("a key with %i lists inside one another is too deep: %s", (levels, tooDeep) => {
  expect(readFrontMatter(`x: ${"[".repeat(levels)}${"]".repeat(levels)}`).fault?.tooDeep).toBe(tooDeep);
});
