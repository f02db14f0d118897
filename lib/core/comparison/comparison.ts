import { formatInterval, formatNumber, formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { type Difference, differenceIn, moreRunsNeeded, SMALL_EFFECT, type Verdict, verdictOf } from "./sequential";
import { type Evidence, type Measure, runningTotals, type Sides, type Sums, type Tally, totalOf } from "./tally";

export const WARNINGS = ["outcome_rates", "one_key", "off_assignment", "unassigned"] as const;

export interface Warning {
  code: (typeof WARNINGS)[number];
  message: string;
}

export interface SideCounts {
  /** With an outcome. */
  runs: number;
  passes: number;
  units: number;
  /** With or without one. */
  uses: number;
}

export interface Figures extends Record<Measure, Difference> {
  verdict: Verdict;
  moreRuns: number | null;
  summary: string;
  counts: Sides<SideCounts>;
  warnings: Warning[];
}

/** Fewer runs than this raise no warning. */
const FEWEST_RUNS = 20;
const CLEAR_GAP = 0.1;
const CLEAR_Z = 3;
const MOST_OFF_ASSIGNMENT = 0.25;

const sumsOf = ({ version, against }: Sides, measure: Measure): Sides<Sums> => ({
  version: version[measure],
  against: against[measure],
});

/** Success, in points. */
function successOf(sides: Sides): Difference {
  const { version, against, difference, interval } = differenceIn("success", sumsOf(sides, "success"));
  const points = (share: number | null): number | null => (share === null ? null : Math.round(share * 1e11) / 1e9);
  return {
    version: points(version),
    against: points(against),
    difference: points(difference),
    interval: interval && [100 * interval[0], 100 * interval[1]],
  };
}

function countsOf({ success, uses }: Tally): SideCounts {
  return { runs: success.n, passes: success.y, units: success.units, uses };
}

function sentence({ difference, interval }: Difference, verdict: Verdict, more: number | null): string {
  if (difference === null) return "Too early to tell: one of the two has no outcome yet.";
  const size = `${formatNumber(Math.abs(difference), 1)} points`;
  const range = interval && formatInterval(interval, { signed: true, digits: 1 });
  if (verdict !== "too_early")
    return `${verdict === "better" ? "Better: its success is higher" : "Worse: its success is lower"} by ${size} (95% interval ${range}).`;
  const runs = plural(Math.max(1, more ?? 0), "more run");
  if (!interval)
    return `Too early to tell: so few machine-days give no interval. A difference of ${formatNumber(Math.max(Math.abs(difference), 100 * SMALL_EFFECT))} points would need about ${runs} to show.`;
  if (Math.abs(difference) >= 100 * SMALL_EFFECT)
    return `Too early to tell: it is ${size} ${difference > 0 ? "ahead" : "behind"}, and if that holds it needs about ${runs}.`;
  return more === 0
    ? `No difference shows: any that there is lies within ${range} points.`
    : `Too early to tell: the two are close, and a difference of ${100 * SMALL_EFFECT} points would need about ${runs} to show.`;
}

function reportAtDifferentRates({ version, against }: Sides<SideCounts>): boolean {
  const both = (version.runs + against.runs) / (version.uses + against.uses);
  const gap = Math.abs(version.runs / version.uses - against.runs / against.uses);
  return gap >= CLEAR_GAP && gap > CLEAR_Z * Math.sqrt(both * (1 - both) * (1 / version.uses + 1 / against.uses));
}

function warningsOf({ topKeyRuns, offAssignment, unassigned }: Evidence, counts: Sides<SideCounts>): Warning[] {
  const { version, against } = counts;
  const [runs, uses] = [version.runs + against.runs, version.uses + against.uses + offAssignment];
  const warnings: Warning[] = [];
  if (uses >= FEWEST_RUNS && reportAtDifferentRates(counts))
    warnings.push({
      code: "outcome_rates",
      message: `${formatPercent(version.runs / version.uses)} of this version's runs have an outcome, against ${formatPercent(against.runs / against.uses)} of the other's. Failures that go unreported make a version look better than it is.`,
    });
  if (runs >= FEWEST_RUNS && topKeyRuns > runs / 2)
    warnings.push({
      code: "one_key",
      message: `One key sent ${formatPercent(topKeyRuns / runs)} of the outcomes, so the result rests mostly on its word.`,
    });
  if (uses >= FEWEST_RUNS && offAssignment > MOST_OFF_ASSIGNMENT * uses)
    warnings.push({
      code: "off_assignment",
      message: `${formatPercent(offAssignment / uses)} of the runs are left out, because their machine had the version that it was not assigned that day. Check that the machines sync.`,
    });
  if (unassigned > MOST_OFF_ASSIGNMENT * (uses + unassigned))
    warnings.push({
      code: "unassigned",
      message: `Left out: ${plural(unassigned, "run")} with no machine or no deployment. Only a run that names both was assigned a version.`,
    });
  return warnings;
}

/** All that is said of two versions. Only success decides. */
export function figuresOf(evidence: Evidence): Figures {
  const total = totalOf(evidence);
  const success = successOf(total);
  const verdict = verdictOf(success);
  const moreRuns = verdict === "too_early" ? moreRunsNeeded(sumsOf(total, "success")) : null;
  const counts = { version: countsOf(total.version), against: countsOf(total.against) };
  return {
    success,
    rating: differenceIn("rating", sumsOf(total, "rating")),
    tokens: differenceIn("tokens", sumsOf(total, "tokens")),
    verdict,
    moreRuns,
    summary: sentence(success, verdict, moreRuns),
    counts,
    warnings: warningsOf(evidence, counts),
  };
}

export type Standing = Pick<Difference, "difference" | "interval"> & { day: number; runs: Sides<number> };

/** The difference in success as it stood at the end of each day that has runs. */
export function standingByDay(evidence: Evidence): Standing[] {
  return runningTotals(evidence).map(({ day, ...sides }) => {
    const { difference, interval } = successOf(sides);
    return { day, difference, interval, runs: { version: sides.version.success.n, against: sides.against.success.n } };
  });
}
