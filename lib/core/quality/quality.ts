export const DIMENSIONS = ["safety", "completeness", "executability", "maintainability", "cost_awareness"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The five dimensions in whole thousandths, 0 to 1000. */
export type Ratings = Record<Dimension, number>;

/** The five dimensions and their composite in [0, 1], as replies show them. */
export type Quality = Record<Dimension | "composite", number>;

export const PROVENANCES = ["vendor", "team", "community", "agent"] as const;
export type Provenance = (typeof PROVENANCES)[number];

export const WEIGHTS: Ratings = { safety: 2, completeness: 1, executability: 2, maintainability: 1, cost_awareness: 1 };
export const TOTAL_WEIGHT = 7;

export function toThousandths(fraction: number): number {
  // toPrecision removes binary noise first, so that 0.5005 rounds up.
  return Math.round(Number((fraction * 1000).toPrecision(12)));
}

/** 0 to 7000. Gates compare this whole number, never the rounded composite. */
export function weightedSum(ratings: Ratings): number {
  return DIMENSIONS.reduce((sum, dimension) => sum + WEIGHTS[dimension] * ratings[dimension], 0);
}

export function compositeOfSum(sum: number): number {
  return sum / (TOTAL_WEIGHT * 1000);
}

/** The composite to three decimals, for display. */
export function displayComposite(sum: number): number {
  return Math.round(sum / TOTAL_WEIGHT) / 1000;
}

export function meetsThreshold(sum: number, thresholdThousandths: number): boolean {
  return sum >= TOTAL_WEIGHT * thresholdThousandths;
}

export function passesHardGate(ratings: Ratings): boolean {
  return ratings.safety > 0 && ratings.executability > 0;
}

export function toQuality(ratings: Ratings): Quality {
  return {
    safety: ratings.safety / 1000,
    completeness: ratings.completeness / 1000,
    executability: ratings.executability / 1000,
    maintainability: ratings.maintainability / 1000,
    cost_awareness: ratings.cost_awareness / 1000,
    composite: displayComposite(weightedSum(ratings)),
  };
}
