import { DIMENSIONS, type Dimension, type Ratings } from "@/lib/core/quality/quality";

export const FATAL = 1000;
/** The weight of a finding that only suggests something, as when a rule missed the words that it looks for. */
export const ADVICE = 0;

/** Faults that are not fatal never add up to a zero, since a zero is a hard block. */
const FLOOR = 50;

export type Severity = "critical" | "high" | "medium" | "low";

export interface Finding {
  rule: string;
  dimension: Dimension;
  severity: Severity;
  file: string;
  line: number;
  message: string;
  fix: string;
  /** What it would cost alone, in thousandths. */
  weight: number;
  /** What it did cost. A dimension's findings add up to 1000 minus its rating. */
  points: number;
  /** Survives edits elsewhere in the file; waivers and baselines name a finding by it. */
  fingerprint: string;
  waived?: boolean;
}

export function severityOf(weight: number): Severity {
  if (weight >= FATAL) return "critical";
  if (weight >= 300) return "high";
  return weight >= 150 ? "medium" : "low";
}

/** Enough to stop a change. A size is never that: a threshold says what is too large. */
export function isSerious({ dimension, severity, waived }: Finding): boolean {
  if (waived || severity === "low" || dimension === "cost_awareness") return false;
  return severity !== "medium" || dimension === "safety";
}

/**
 * Each further finding of one rule costs half as much as the one before, so that one habit does not sink a skill.
 * The same words in the same file cost once, for as long as any of their places is not waived.
 */
export function scoreFindings(
  unscored: Finding[],
  waived: ReadonlySet<string> = new Set(),
): { ratings: Ratings; findings: Finding[] } {
  const ratings = Object.fromEntries(DIMENSIONS.map((dimension) => [dimension, 1000])) as Ratings;
  const repeats = new Map<string, number>();
  const charged = new Set<string>();
  const findings = unscored
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ waived: _, ...finding }): Finding => {
      if (waived.has(finding.fingerprint)) return { ...finding, points: 0, waived: true };
      const words = `${finding.rule}\n${finding.file}\n${finding.message}`;
      if (charged.has(words)) return { ...finding, points: 0 };
      charged.add(words);
      const earlier = repeats.get(finding.rule) ?? 0;
      repeats.set(finding.rule, earlier + 1);
      const left = ratings[finding.dimension];
      const share = Math.round(finding.weight / 2 ** earlier);
      const points = finding.weight >= FATAL ? left : Math.max(0, Math.min(share, left - FLOOR));
      ratings[finding.dimension] -= points;
      return { ...finding, points };
    });
  return { ratings, findings };
}
