import type { Day } from "@/lib/common/days";
import type { Totals } from "@/lib/core/score/score";
import { DRIFT } from "./fall";

/** One day's observations of one measure. */
interface Tally {
  day: Day;
  count: number;
  sum: number;
}

type Side = Omit<Tally, "day">;

const LEAST_DAYS = 3;

/** Whether some recent day parts the tallies so that `differ` holds. With a short past, a change may lie within a day. */
function anySplit(all: Tally[], day: Day, differ: (before: Side, after: Side) => boolean): boolean {
  const tallies = all.filter(({ count }) => count > 0);
  const after = { count: 0, sum: 0 };
  const before = tallies.reduce((side, { count, sum }) => ({ count: side.count + count, sum: side.sum + sum }), after);
  if (before.count <= DRIFT.leastPast) return false;
  if (tallies.length <= LEAST_DAYS) return true;
  for (const tally of tallies.slice(1).reverse()) {
    if (tally.day < day - DRIFT.recentDays) break;
    for (const field of ["count", "sum"] as const) {
      after[field] += tally[field];
      before[field] -= tally[field];
    }
    if (differ(before, after)) return true;
  }
  return false;
}

/** For values from 0 to 1. */
function mayHaveFallen(tallies: Tally[], day: Day): boolean {
  return anySplit(tallies, day, (before, after) => {
    const fall = before.sum / before.count - after.sum / after.count;
    const rate = (before.sum + after.sum) / (before.count + after.count);
    const error = Math.sqrt(rate * (1 - rate) * (1 / before.count + 1 / after.count));
    return after.count >= 4 && fall >= Math.max(0.03, 2.5 * error);
  });
}

function mayHaveRisen(tallies: Tally[], day: Day): boolean {
  return anySplit(
    tallies,
    day,
    (before, after) => after.count >= 8 && after.sum / after.count >= (1.2 * before.sum) / before.count,
  );
}

/** A cheap first look at a skill's daily totals, in order. It is lax: it only spares reading the raw runs. */
export function mayBeWorse(days: (Totals & { day: Day })[], day: Day): boolean {
  const tally = (of: (totals: Totals) => Side): Tally[] => days.map((totals) => ({ day: totals.day, ...of(totals) }));
  const outcomes = tally(({ runs, passes }) => ({ count: runs, sum: passes }));
  const ratings = tally(({ ratingCount, ratingSum }) => ({ count: ratingCount, sum: (ratingSum - ratingCount) / 4 }));
  const tokens = tally(({ tokenRuns, tokenSum }) => ({ count: tokenRuns, sum: tokenSum }));
  return mayHaveFallen(outcomes, day) || mayHaveFallen(ratings, day) || mayHaveRisen(tokens, day);
}
