import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyTotals, executionScore } from "@/lib/core/score/score";
import { steadyRange } from "./steady-range";
import { bandOf, bandRange } from "./token-bands";

test("a score holds over the whole of its steady range", () => {
  const drawn = fc.tuple(fc.nat(10), fc.nat(3000), fc.nat(500), fc.nat(1000));
  fc.assert(
    fc.property(drawn, ([passes, tokenSum, p90, other]) => {
      const totals = { ...emptyTotals(), runs: 10, passes, tokenRuns: 10, tokenSum };
      const [from, to] = steadyRange(totals, p90);
      expect(from <= p90 && p90 <= to).toBe(true);
      expect(executionScore(totals, Math.min(to, Math.max(from, other)))).toBe(executionScore(totals, p90));
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test("bands tile the token counts", () => {
  fc.assert(
    fc.property(fc.oneof(fc.nat(1000), fc.integer({ min: 0, max: 2e10 })), (tokens) => {
      const [first, last] = bandRange(bandOf(tokens));
      expect(first <= tokens && tokens <= last).toBe(true);
      expect(bandRange(bandOf(tokens) + 1)[0]).toBe(last + 1);
    }),
    { seed: 4, numRuns: 1000 },
  );
});
