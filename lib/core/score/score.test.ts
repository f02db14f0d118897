import fc from "fast-check";
import { expect, test } from "vitest";
import { localPath } from "@/lib/common/local-path";
import { compareCodePoints } from "@/lib/common/text";
import { defaultBlend, medianScore } from "./blend";
import { movementBetween } from "./movement";
import { emptyTotals, executionScore, p90Rank, scoreInterval, totalsOf } from "./score";
import { referenceScore } from "./testing/reference-score";

const run = fc.record({
  success: fc.boolean(),
  tokens: fc.option(fc.integer({ min: 0, max: 20 })),
  rating: fc.option(fc.integer({ min: 1, max: 5 })),
});
const state = fc.record({
  runs: fc.array(run, { minLength: 1, maxLength: 20 }),
  p90: fc.option(fc.integer({ min: 0, max: 20 })),
});

test("no runs give no score, never 0", () => {
  expect(executionScore(emptyTotals(), 100)).toBeNull();
  expect(scoreInterval(emptyTotals(), 100)).toBeNull();
});

test("a half rounds up, and a hair below it down", () => {
  const totals = { ...emptyTotals(), runs: 20, passes: 19 };
  expect(executionScore(totals, null)).toBe(73);
  expect(executionScore({ ...totals, tokenRuns: 1, tokenSum: 5e9 }, 1e10)).toBe(73);
  expect(executionScore({ ...totals, tokenRuns: 1, tokenSum: 5e9 + 1 }, 1e10)).toBe(72);
});

test("the score equals the formula in exact fractions", () => {
  fc.assert(
    fc.property(state, ({ runs, p90 }) => executionScore(totalsOf(runs), p90) === referenceScore(runs, p90)),
    { seed: 1, numRuns: 3000 },
  );
});

test("one five-star pass scores above 940 passes in 1,000, and is less certain", () => {
  const lucky = totalsOf([{ success: true, tokens: null, rating: 5 }]);
  const proven = { ...emptyTotals(), runs: 1000, passes: 940 };
  expect([executionScore(lucky, null), executionScore(proven, null)]).toEqual([90, 72]);
  expect(scoreInterval(lucky, null)[0]).toBeCloseTo(16.75, 1);
  expect(scoreInterval(proven, null).map((end) => end.toFixed(1))).toEqual(["69.1", "74.7"]);
});

test("the P90 is the ceiling of nine tenths", () => {
  expect([1, 9, 10, 11, 70, 100].map(p90Rank)).toEqual([1, 9, 9, 10, 63, 90]);
});

test("a drift of the P90 is not put down to the skill's own tokens", () => {
  const totals = totalsOf([{ success: true, tokens: 50, rating: null }]);
  const movement = movementBetween({ totals, p90: 200 }, { totals, p90: 100 });
  expect(movement).toEqual({ total: -5, success: 0, rating: 0, tokens: 0, drift: -5, rounding: 0 });
});

test("the parts of a movement leave only rounding unexplained", () => {
  const asState = ({ runs, p90 }) => ({ totals: totalsOf(runs), p90 });
  fc.assert(
    fc.property(state, state, (a, b) => Math.abs(movementBetween(asState(a), asState(b)).rounding) <= 1),
    { seed: 2 },
  );
});

test("the default blend and its median", () => {
  expect(defaultBlend(null, 50)).toBe(0.5);
  expect(defaultBlend(7000, 100)).toBe(1);
  expect(medianScore([])).toBe(50);
  expect(medianScore([0, 1, 0, 0, 1])).toBe(2.5);
  expect(medianScore([1, 1, 0, 0, 1])).toBe(1);
});

test("ids sort by code point", () => {
  expect(["😀", "ｚ", "z", "a-b", "a_b", "a"].sort(compareCodePoints)).toEqual(["a", "a-b", "a_b", "z", "ｚ", "😀"]);
});

test.each(["//other.invalid", "/\\other.invalid", "https://other.invalid", "/.//other.invalid", "/\t/other.invalid"])(
  "sign-in never leads on to %j",
  (next) => expect(localPath(next)).toBe("/"),
);
