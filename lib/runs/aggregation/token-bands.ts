import { sql } from "drizzle-orm";

const STEPS = 64;

/** Exact below 128, then 64 equal steps to each doubling, so a band is at most 1.6% wide. */
export function bandOf(tokens: number): number {
  let shift = 0;
  let rest = tokens;
  while (rest >= 2 * STEPS) {
    rest = Math.floor(rest / 2);
    shift++;
  }
  return shift * STEPS + rest;
}

export function bandRange(band: number): [first: number, last: number] {
  const shift = Math.max(0, Math.floor(band / STEPS) - 1);
  const first = (band - shift * STEPS) * 2 ** shift;
  return [first, first + 2 ** shift - 1];
}

const SHIFT = "greatest(0, length(ltrim(tokens::bit(64)::text, '0')) - 7)";

/** `bandOf` in SQL, for a bigint column named `tokens`. */
export const BAND_OF_TOKENS = sql.raw(`${SHIFT} * ${STEPS} + (tokens >> ${SHIFT})`);
