import { median, quantile } from "simple-statistics";
import { DAY_MS, type Day, dayOf } from "@/lib/common/days";
import type { Clump } from "./step";

/** A counted run, as the watch needs it. */
export interface WatchedRun {
  at: number;
  keyId: number;
  machine: string | null;
  success: boolean;
  rating: number | null;
  tokens: number | null;
}

export type Worth = (run: WatchedRun) => number | null;

const SMALLEST_PIECE = 10;
const PIECES = 30;

/**
 * One clump for each machine and day. A key that names no machine may speak for many, so its day is cut into pieces
 * while the skill has few days. Runs are in order of time.
 */
export function clumpsOf(runs: WatchedRun[], worthOf: Worth): Clump[] {
  const measured = runs.filter((run) => worthOf(run) !== null);
  const reporterOf = ({ keyId, machine }: WatchedRun): string | number => machine ?? keyId;
  const oneOfSeveral = new Set(measured.map(reporterOf)).size > 1;
  const piece = Math.max(SMALLEST_PIECE, measured.length / PIECES);
  const [clumps, growing] = [[] as Clump[], new Map<string, Clump>()];
  for (const run of measured) {
    const key = `${dayOf(run.at)} ${reporterOf(run)}`;
    let clump = growing.get(key);
    if (!clump || (run.machine === null && !oneOfSeveral && clump.count >= piece)) {
      clump = { at: run.at, count: 0, sum: 0, oneOfSeveral };
      growing.set(key, clump);
      clumps.push(clump);
    }
    clump.count++;
    clump.sum += worthOf(run) as number;
  }
  return clumps;
}

export const succeeded: Worth = ({ success }) => Number(success);

export const rated: Worth = ({ rating }) => (rating === null ? null : (rating - 1) / 4);

/** A rise in tokens is a fall in the share of runs that stay within the limit. */
export function within(limit: number): Worth {
  return ({ tokens }) => (tokens === null ? null : Number(tokens <= limit));
}

/** A quarter above the upper quartile of the earliest third of the runs. Null with no counts. */
export function usualTokens(runs: WatchedRun[]): number | null {
  const counts = runs.flatMap(({ tokens }) => tokens ?? []);
  return counts.length === 0 ? null : 1.25 * quantile(counts.slice(0, Math.ceil(counts.length / 3)), 0.75);
}

export interface DayOfUse {
  day: Day;
  uses: number;
  /** Of all other skills. */
  others: number;
}

export const LEAST_DAILY_USES = 5;

/** Half the median of the first half of the days. Null for a skill that is used too little to tell. */
export function usualUses(days: DayOfUse[]): number | null {
  const usual = days.length === 0 ? 0 : median(days.slice(0, Math.ceil(days.length / 2)).map(({ uses }) => uses));
  return usual < LEAST_DAILY_USES ? null : usual / 2;
}

/** A day is good if it had at least `least` uses. Days on which everyone was away, such as holidays, say nothing. */
export function clumpsOfUse(days: DayOfUse[], least: number): Clump[] {
  const busy = days.length === 0 ? 0 : median(days.map(({ others }) => others));
  return days
    .filter(({ others }) => busy < LEAST_DAILY_USES || others >= busy / 2)
    .map(({ day, uses }) => ({ at: day * DAY_MS, count: 1, sum: Number(uses >= least), oneOfSeveral: false }));
}
