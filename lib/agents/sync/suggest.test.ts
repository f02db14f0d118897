import { expect, test } from "vitest";
import { isSubstantial } from "./suggest";

test.each([
  ["yes, go on", false],
  ["ok, please do that and then commit it", false],
  ["/review the open pull request for bugs", false],
  ["", false],
  ["pull the tables out of this PDF", true],
  ["ok, now pull the tables out of every PDF in the reports folder for me", true],
  ["把这个文件里的所有表格都提取出来", true],
])("%j is substantial: %s", (prompt, expected) => expect(isSubstantial(prompt)).toBe(expected));
