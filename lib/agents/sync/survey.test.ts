import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { survey } from "./survey";

test("a link that loops hides no skill", () => {
  const folder = mkdtempSync(path.join(tmpdir(), "skillgauge-survey-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["looping", "plain"]) {
    mkdirSync(path.join(folder, name));
    writeFileSync(path.join(folder, name, "SKILL.md"), "Do it.");
  }
  symlinkSync("self", path.join(folder, "looping", "self"));
  expect(survey([{ folder, origin: "user" }]).map(({ name }) => name)).toEqual(["looping", "plain"]);
});
