import { median } from "simple-statistics";
import { DAY_MS, dayOf } from "@/lib/common/days";
import { normal, seededRandom } from "@/lib/common/random";
import { clumpsOf, rated, succeeded, usualTokens, type WatchedRun, within } from "../clumps";
import { findFall } from "../fall";
import { mayBeWorse } from "../screen";

export const RUNS_A_DAY = 20;

export interface World {
  /** How many share each day's runs. With none, the runs name no machine. */
  machines: number;
  /** The spread of a machine's luck from day to day, in log odds. At 1, a 90% skill has days from 55% to 98%. */
  spread: number;
}

/** Twenty runs a day, in a burst from each machine. `rateAt` gives the success rate at the nth run. */
export function simulateRuns(seed: number, days: number, world: World, rateAt: (run: number) => number): WatchedRun[] {
  const random = seededRandom(seed);
  const burst = Math.ceil(RUNS_A_DAY / Math.max(1, world.machines));
  let luck = 0;
  return Array.from({ length: days * RUNS_A_DAY }, (_, at) => {
    const ofDay = at % RUNS_A_DAY;
    if (ofDay % burst === 0) luck = world.spread * normal(random);
    const rate = rateAt(at);
    // Luck pulls the mean towards a half, which this undoes.
    const logOdds = Math.log(rate / (1 - rate)) * Math.sqrt(1 + 0.346 * world.spread ** 2) + luck;
    const success = random() < 1 / (1 + Math.exp(-logOdds));
    return {
      at: (at * DAY_MS) / RUNS_A_DAY,
      keyId: 1,
      machine: world.machines ? `machine-${Math.floor(ofDay / burst)}` : null,
      success,
      rating: random() < 0.6 ? (success ? 4 : 1) + Math.round(random()) : null,
      tokens: Math.round(5000 * Math.exp(0.6 * normal(random) - 0.3 * luck)),
    };
  });
}

/** Checks after `every` so many runs, from the `first` on, as the watcher does: the daily totals first, then the runs. */
function* alertsOn(runs: WatchedRun[], first: number, every = 1): Generator<{ count: number; measure: number }> {
  const days: Parameters<typeof mayBeWorse>[0] = [];
  for (const [nth, { at, success, rating, tokens }] of runs.entries()) {
    const day = dayOf(at);
    const totals = days[day] ?? { day, runs: 0, passes: 0, ratingCount: 0, ratingSum: 0, tokenRuns: 0, tokenSum: 0 };
    days[day] = totals;
    totals.tokenRuns = ++totals.runs;
    totals.tokenSum += tokens ?? 0;
    totals.passes += Number(success);
    totals.ratingCount += Number(rating !== null);
    totals.ratingSum += rating ?? 0;
    if (nth + 1 < first || (nth + 1) % every > 0 || !mayBeWorse(days, day)) continue;
    const seen = runs.slice(0, nth + 1);
    for (const [measure, worth] of [succeeded, rated, within(usualTokens(seen) as number)].entries())
      if (findFall(clumpsOf(seen, worth), at)) yield { count: nth + 1, measure };
  }
}

/** How many alerts of success, rating or tokens steady skills raise. Their rates range from 50% to 98%. */
export function falseAlerts(seed: number, skills: number, days: number, world: World, every = 1): number {
  let raised = 0;
  for (let skill = 0; skill < skills; skill++) {
    const runs = simulateRuns(seed + skill, days, world, () => 0.5 + (0.48 * skill) / skills);
    raised += new Set(Array.from(alertsOn(runs, 1, every), ({ measure }) => measure)).size;
  }
  return raised;
}

/** The median number of runs from a fall from 90% to the alert of its success rate. */
export function runsToCatch(seed: number, skills: number, world: World, fallenTo: number): number {
  const delays = Array.from({ length: skills }, (_, skill) => {
    const start = 15 * RUNS_A_DAY + (skill % RUNS_A_DAY);
    const runs = simulateRuns(seed + skill, 29, world, (at) => (at < start ? 0.9 : fallenTo));
    for (const { count, measure } of alertsOn(runs, start + 1)) if (measure === 0) return count - start;
    return Infinity;
  });
  return median(delays);
}
