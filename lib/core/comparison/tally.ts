/**
 * One measure, summed over units. A unit is what was given a version as a whole: a machine-day, or a run that names no
 * machine. With n values that add up to y in each, these are the count of units, Σn, Σy, Σn², Σny and Σy².
 */
export interface Sums {
  units: number;
  n: number;
  y: number;
  nn: number;
  ny: number;
  yy: number;
}

export const MEASURES = ["success", "rating", "tokens"] as const;
export type Measure = (typeof MEASURES)[number];

/** The runs of one version. `uses` counts those with no outcome too. */
export type Tally = Record<Measure, Sums> & { uses: number };

export interface Sides<T = Tally> {
  version: T;
  against: T;
}

/** What a comparison rests on. */
export interface Evidence {
  /** In order, and only those that have runs. */
  days: (Sides & { day: number })[];
  /** The outcomes that came from the key that sent the most. */
  topKeyRuns: number;
  /** Trusted runs that are left out, since their machine had the version that it was not assigned. */
  offAssignment: number;
  /** Runs left out because they do not say where they were made. */
  unassigned: number;
}

export const NO_EVIDENCE: Evidence = { days: [], topKeyRuns: 0, offAssignment: 0, unassigned: 0 };

const NO_SUMS: Sums = { units: 0, n: 0, y: 0, nn: 0, ny: 0, yy: 0 };
export const NO_RUNS: Tally = { success: NO_SUMS, rating: NO_SUMS, tokens: NO_SUMS, uses: 0 };

export function addSums(a: Sums, b: Sums): Sums {
  return { units: a.units + b.units, n: a.n + b.n, y: a.y + b.y, nn: a.nn + b.nn, ny: a.ny + b.ny, yy: a.yy + b.yy };
}

function addTallies(a: Tally, b: Tally): Tally {
  return {
    success: addSums(a.success, b.success),
    rating: addSums(a.rating, b.rating),
    tokens: addSums(a.tokens, b.tokens),
    uses: a.uses + b.uses,
  };
}

/** For each day, all the runs up to its end. */
export function runningTotals({ days }: Evidence): Evidence["days"] {
  let [version, against] = [NO_RUNS, NO_RUNS];
  return days.map((one) => {
    [version, against] = [addTallies(version, one.version), addTallies(against, one.against)];
    return { day: one.day, version, against };
  });
}

export function totalOf(evidence: Evidence): Sides {
  return runningTotals(evidence).at(-1) ?? { version: NO_RUNS, against: NO_RUNS };
}
