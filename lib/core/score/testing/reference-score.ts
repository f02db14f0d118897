type Fraction = [bigint, bigint];
type Run = { success: boolean; tokens: number | null; rating: number | null };

const of = (a: number, b = 1): Fraction => [BigInt(a), BigInt(b)];
const plus = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * d + c * b, b * d];
const times = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * c, b * d];
const mean = (values: number[]) =>
  of(
    values.reduce((sum, value) => sum + value, 0),
    values.length,
  );

/** The documented formula, step by step in exact fractions, sharing no code with the product. */
export function referenceScore(runs: Run[], p90: number | null): number | null {
  if (runs.length === 0) return null;
  const ratings = runs.flatMap((run) => run.rating ?? []);
  const tokens = runs.flatMap((run) => run.tokens ?? []);
  const rating = ratings.length ? times(plus(mean(ratings), of(-1)), of(1, 4)) : of(1, 2);
  const used = tokens.length && p90 ? times(mean(tokens), of(1, p90)) : of(1, 2);
  const efficiency = used[0] > used[1] ? of(0) : plus(of(1), times(used, of(-1)));
  const success = mean(runs.map((run) => Number(run.success)));
  const sum = [times(of(5, 10), success), times(of(3, 10), rating), times(of(2, 10), efficiency)].reduce(plus);
  const [top, bottom] = plus(times(sum, of(100)), of(1, 2));
  return Number(top / bottom);
}

export function referenceP90(runs: Run[]): number | null {
  const sorted = runs.flatMap((run) => run.tokens ?? []).sort((a, b) => a - b);
  return sorted[Math.ceil((9 * sorted.length) / 10) - 1] ?? null;
}
