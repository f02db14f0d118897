import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from ".";

test("the docs list every rule as it describes itself", () => {
  const docs = readFileSync("docs/quality.md", "utf8").split("\n");
  for (const { id, summary } of RULES) expect(docs.find((line) => line.startsWith(`| \`${id}\` |`))).toContain(summary);
});
