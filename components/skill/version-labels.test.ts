import { expect, test } from "vitest";
import { labelsThatFit } from "./version-labels";

test("of labels that would overlap or leave the chart, only the newest is drawn", () => {
  const days = Array.from({ length: 28 }, (_, at) => `2026-02-${String(at + 1).padStart(2, "0")}`);
  const marks = [1, 12, 25, 26].map((at) => ({ day: days[at], label: `v1.0.${at}` }));
  expect([...labelsThatFit(marks, days).values()]).toEqual(["v1.0.26", "v1.0.12"]);
});
