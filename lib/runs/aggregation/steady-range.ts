import { executionScore, TERM_POINTS, type Totals, termsOf, unroundedScore } from "@/lib/core/score/score";

const ANY_P90 = Number.MAX_SAFE_INTEGER;

/**
 * A range of the global P90, around the present one, over which the rounded score stays as it is. No P90 counts as 0.
 * The score rises with the P90, so checking the two ends exactly proves the whole range.
 */
export function steadyRange(totals: Totals, p90: number | null): [from: number, to: number] {
  if (totals.tokenRuns === 0) return [0, ANY_P90];
  if (!p90) return [0, 0];
  const score = executionScore(totals, p90) as number;
  const otherPoints = unroundedScore(totals, p90) - TERM_POINTS.tokens * termsOf(totals, p90).tokens;
  const p90Giving = (points: number): number => {
    const efficiency = (points - otherPoints) / TERM_POINTS.tokens;
    if (efficiency <= 0) return 0;
    return efficiency >= 1 ? ANY_P90 : Math.min(ANY_P90, totals.tokenSum / totals.tokenRuns / (1 - efficiency));
  };
  const proven = (end: number): number => (executionScore(totals, end) === score ? end : p90);
  return [
    proven(Math.min(p90, Math.floor(p90Giving(score - 0.5)) + 1)),
    proven(Math.max(p90, Math.ceil(p90Giving(score + 0.5)) - 1)),
  ];
}
