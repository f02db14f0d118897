import { wilsonInterval } from "./wilson";

/** Whole-number totals over a skill's counted runs. Every figure of a score follows from these and the global P90. */
export interface Totals {
  runs: number;
  passes: number;
  ratingSum: number;
  ratingCount: number;
  tokenSum: number;
  /** Runs that gave a token count. */
  tokenRuns: number;
}

export const TOTAL_NAMES = ["runs", "passes", "ratingSum", "ratingCount", "tokenSum", "tokenRuns"] as const;
export const PROVISIONAL_BELOW = 10;
export const TERM_POINTS = { success: 50, rating: 30, tokens: 20 } as const;
export type Term = keyof typeof TERM_POINTS;

export function emptyTotals(): Totals {
  return { runs: 0, passes: 0, ratingSum: 0, ratingCount: 0, tokenSum: 0, tokenRuns: 0 };
}

export function addTotals(into: Totals, other: Totals, sign = 1): Totals {
  for (const name of TOTAL_NAMES) into[name] += sign * other[name];
  return into;
}

export interface CountedRun {
  success: boolean;
  tokens: number | null;
  rating: number | null;
}

export function totalsOf(runs: Iterable<CountedRun>): Totals {
  const totals = emptyTotals();
  for (const run of runs) {
    totals.runs += 1;
    totals.passes += Number(run.success);
    totals.ratingSum += run.rating ?? 0;
    totals.ratingCount += Number(run.rating !== null);
    totals.tokenSum += run.tokens ?? 0;
    totals.tokenRuns += Number(run.tokens !== null);
  }
  return totals;
}

export function tokensAreNeutral(totals: Totals, p90: number | null): boolean {
  return totals.tokenRuns === 0 || !p90;
}

/** The three terms, each in [0, 1]. Needs at least one run. */
export function termsOf(totals: Totals, p90: number | null): Record<Term, number> {
  return {
    success: totals.passes / totals.runs,
    rating: totals.ratingCount === 0 ? 0.5 : (totals.ratingSum / totals.ratingCount - 1) / 4,
    tokens: p90 && totals.tokenRuns > 0 ? 1 - Math.min(1, totals.tokenSum / totals.tokenRuns / p90) : 0.5,
  };
}

export function unroundedScore(totals: Totals, p90: number | null): number {
  const terms = termsOf(totals, p90);
  return TERM_POINTS.success * terms.success + TERM_POINTS.rating * terms.rating + TERM_POINTS.tokens * terms.tokens;
}

function roundedExactly(totals: Totals, p90: number | null): number {
  const runs = BigInt(totals.runs);
  const [rating, ratingOver] =
    totals.ratingCount === 0
      ? [1n, 2n]
      : [BigInt(totals.ratingSum - totals.ratingCount), BigInt(4 * totals.ratingCount)];
  const budget = BigInt(totals.tokenRuns) * BigInt(p90 ?? 0);
  const spent = BigInt(totals.tokenSum);
  const [tokens, tokensOver] = budget === 0n ? [1n, 2n] : [spent < budget ? budget - spent : 0n, budget];
  const over = runs * ratingOver * tokensOver;
  const points =
    BigInt(TERM_POINTS.success * totals.passes) * ratingOver * tokensOver +
    BigInt(TERM_POINTS.rating) * rating * runs * tokensOver +
    BigInt(TERM_POINTS.tokens) * tokens * runs * ratingOver;
  return Number((2n * points + over) / (2n * over));
}

/** 0 to 100, rounded half up; null with no runs. */
export function executionScore(totals: Totals, p90: number | null): number | null {
  if (totals.runs === 0) return null;
  const points = unroundedScore(totals, p90);
  // Floating point can only mislead right beside a half, so whole-number arithmetic decides there.
  return Math.abs((points % 1) - 0.5) > 1e-6 ? Math.round(points) : roundedExactly(totals, p90);
}

/** Wilson's 95% interval around the unrounded score, in points. */
export function scoreInterval(totals: Totals, p90: number | null): [low: number, high: number] | null {
  if (totals.runs === 0) return null;
  return wilsonInterval(unroundedScore(totals, p90) / 100, totals.runs, 100);
}

export interface ScoreFigures {
  executionScore: number | null;
  executionSampleSize: number;
  provisional: boolean;
  successRate: number | null;
  avgRating: number | null;
  ratingCount: number;
  avgTokens: number | null;
}

export function figuresOf(totals: Totals, p90: number | null): ScoreFigures {
  return {
    executionScore: executionScore(totals, p90),
    executionSampleSize: totals.runs,
    provisional: totals.runs < PROVISIONAL_BELOW,
    successRate: totals.runs ? totals.passes / totals.runs : null,
    avgRating: totals.ratingCount ? totals.ratingSum / totals.ratingCount : null,
    ratingCount: totals.ratingCount,
    avgTokens: totals.tokenRuns ? totals.tokenSum / totals.tokenRuns : null,
  };
}

/** ⌈0.9 n⌉: which of n sorted token counts is the global P90, counting from 1. */
export function p90Rank(count: number): number {
  return Math.floor((9 * count + 9) / 10);
}
