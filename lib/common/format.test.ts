import fc from "fast-check";
import { expect, test } from "vitest";
import { formatPercent, partsThatAddUp, withDecimalPoint } from "./format";

test("only all is 100%, and only none is 0%", () => {
  const shares = [299 / 300, 1 / 300, 199 / 200, 99_999 / 100_000, 1, 0, 0.5];
  expect(shares.map((share) => formatPercent(share))).toEqual([
    "99.7%",
    "0.3%",
    "99.5%",
    "99.999%",
    "100%",
    "0%",
    "50%",
  ]);
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 1e7 }), fc.constantFrom(0, 1), (runs, digits) => {
      for (const passes of [1, runs - 1]) expect(formatPercent(passes / runs, digits)).not.toMatch(/^(100|0)(\.0*)?%$/);
    }),
    {
      seed: 1,
      examples: [
        [200, 0],
        [2000, 1],
        [20_000, 0],
      ],
    },
  );
});

test("written parts add up to their written sum, and none is off by a whole last digit", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -35_000, max: 35_000 }), { minLength: 3, maxLength: 5 }), (units) => {
      const parts = units.map((unit) => unit / 700);
      const sum = (all: number[]) => all.reduce((a, b) => a + b);
      const written = partsThatAddUp(parts, sum(parts), 2);
      expect(sum(written)).toBeCloseTo(Number(sum(parts).toFixed(2)), 8);
      for (const [at, part] of parts.entries()) expect(Math.abs(written[at] - part)).toBeLessThan(0.01);
    }),
    { seed: 1 },
  );
});

test("a decimal comma is read, and one that could be a thousands mark is not guessed", () => {
  expect(["0,85", " ,5", "0,850", "0.85", "1,000", "1,2,3"].map((text) => Number(withDecimalPoint(text)))).toEqual([
    0.85,
    0.5,
    0.85,
    0.85,
    Number.NaN,
    Number.NaN,
  ]);
});
