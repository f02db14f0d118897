import { addSums, type Measure, type Sides, type Sums } from "./tally";

export const VERDICTS = ["better", "worse", "too_early"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The chance that equal versions ever get a verdict, however often they are looked at. */
export const ALPHA = 0.05;
/** With fewer units on a side, nothing is known of how much they differ among themselves. */
const FEWEST_UNITS = 3;
/** The size of difference that the test is quickest to find, as a share of the measure's scale. */
const EXPECTED_EFFECT = 0.25;
/** A difference under this share of the scale is not worth waiting for. */
export const SMALL_EFFECT = 0.05;

export interface Difference {
  /** The mean of each side; null with no value. */
  version: number | null;
  against: number | null;
  difference: number | null;
  /** Null under `FEWEST_UNITS` on either side. */
  interval: [low: number, high: number] | null;
}

const meanOf = ({ n, y }: Sums): number | null => (n > 0 ? y / n : null);

/** Σ(y − mean × n)² over the units. */
function squares({ n, y, nn, ny, yy }: Sums): number {
  return Math.max(0, yy - 2 * (y / n) * ny + (y / n) ** 2 * nn);
}

/** How many units of equal size these are worth. One that holds most of the runs brings it near 1. */
const effectiveUnits = ({ n, nn }: Sums): number => (n * n) / nn;

/**
 * The variance of the difference of the means, clustered by unit. A few units often agree by chance, so it is never
 * less than if both sides had their pooled spread, and each side gets one more unit that lies half the scale away.
 */
function varianceOf({ version, against }: Sides<Sums>, scale: number): number {
  const own = squares(version) / version.n ** 2 + squares(against) / against.n ** 2;
  const pooled = (squares(version) + squares(against)) / (version.n * against.n);
  const extra = (side: Sums): number => (scale / 2 / effectiveUnits(side)) ** 2;
  return Math.max(own, pooled) + extra(version) + extra(against);
}

/** Where the likelihood ratio, mixed over normally distributed effects, reaches 1 / ALPHA: Robbins's boundary. */
function halfWidth(variance: number, scale: number): number {
  const growth = 1 + (EXPECTED_EFFECT * scale) ** 2 / variance;
  return Math.sqrt(((variance * growth) / (growth - 1)) * (Math.log(growth) - 2 * Math.log(ALPHA)));
}

function hasEnoughUnits({ version, against }: Sides<Sums>): boolean {
  return Math.min(version.units, against.units) >= FEWEST_UNITS;
}

/** Success runs from 0 to 1 and a rating from 1 to 5. Tokens have no bound, so their mean stands in. */
function scaleOf(measure: Measure, { version, against }: Sides<Sums>): number {
  return { success: 1, rating: 4, tokens: meanOf(addSums(version, against)) || 1 }[measure];
}

/** The difference in one measure, with a 95% interval that holds at every look at once. */
export function differenceIn(measure: Measure, sides: Sides<Sums>): Difference {
  const [version, against] = [meanOf(sides.version), meanOf(sides.against)];
  const difference = version === null || against === null ? null : version - against;
  if (difference === null || !hasEnoughUnits(sides)) return { version, against, difference, interval: null };
  const scale = scaleOf(measure, sides);
  const [half, bound] = [halfWidth(varianceOf(sides, scale), scale), measure === "tokens" ? Infinity : scale];
  return {
    version,
    against,
    difference,
    interval: [Math.max(-bound, difference - half), Math.min(bound, difference + half)],
  };
}

export function verdictOf({ interval }: Difference): Verdict {
  if (interval && interval[0] > 0) return "better";
  return interval && interval[1] < 0 ? "worse" : "too_early";
}

function times(sums: Sums, factor: number): Sums {
  const { units, n, y, nn, ny, yy } = sums;
  return { units: units * factor, n: n * factor, y: y * factor, nn: nn * factor, ny: ny * factor, yy: yy * factor };
}

/**
 * About how many more outcomes, on both sides together, would show the present difference in success, or
 * `SMALL_EFFECT` where it is smaller. It takes them to come as the earlier ones did. Null while a side has none.
 */
export function moreRunsNeeded(sides: Sides<Sums>): number | null {
  const { difference } = differenceIn("success", sides);
  if (difference === null) return null;
  const wanted = Math.max(Math.abs(difference), SMALL_EFFECT);
  // A few runs that happen to agree say nothing of how much later ones will differ.
  const { n, y } = addSums(sides.version, sides.against);
  const ofOneRun = hasEnoughUnits(sides) ? 0 : ((y + 1) * (n - y + 1)) / (n + 2) ** 2;
  for (let factor = 1; ; factor *= 1.05) {
    const grown = { version: times(sides.version, factor), against: times(sides.against, factor) };
    const variance = Math.max(varianceOf(grown, 1), ofOneRun * (1 / grown.version.n + 1 / grown.against.n));
    if (hasEnoughUnits(grown) && halfWidth(variance, 1) < wanted)
      return Number(Math.ceil((factor - 1) * (sides.version.n + sides.against.n)).toPrecision(2));
  }
}
