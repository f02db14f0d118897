import { executionScore, TERM_POINTS, type Totals, termsOf } from "./score";

export interface ScoreState {
  totals: Totals;
  p90: number | null;
}

/** A change of score, and its parts in points. The parts add up to `total`. */
export interface Movement {
  total: number;
  success: number;
  rating: number;
  /** Its own token use, measured against the earlier P90. */
  tokens: number;
  /** What the global P90 did by itself. */
  drift: number;
  rounding: number;
}

/** Null unless there is a score at both ends. */
export function movementBetween(before: ScoreState, after: ScoreState): Movement | null {
  const [from, to] = [executionScore(before.totals, before.p90), executionScore(after.totals, after.p90)];
  if (from === null || to === null) return null;
  const [was, is] = [termsOf(before.totals, before.p90), termsOf(after.totals, after.p90)];
  const withoutDrift = termsOf(after.totals, before.p90 || after.p90).tokens;
  const parts = {
    success: TERM_POINTS.success * (is.success - was.success),
    rating: TERM_POINTS.rating * (is.rating - was.rating),
    tokens: TERM_POINTS.tokens * (withoutDrift - was.tokens),
    drift: TERM_POINTS.tokens * (is.tokens - withoutDrift),
  };
  const explained = parts.success + parts.rating + parts.tokens + parts.drift;
  return { total: to - from, ...parts, rounding: to - from - explained };
}
