import { mean } from "simple-statistics";
import { normal, seededRandom } from "@/lib/common/random";
import { pairedInterval, type ScorePair, verdictOf } from "../interval";

type Random = () => number;
export type Scorer = (random: Random, passRate: number) => number;

const checks =
  (count: number): Scorer =>
  (random, passRate) => {
    let passed = 0;
    for (let check = 0; check < count; check++) if (random() < passRate) passed++;
    return (100 * passed) / count;
  };

/** Each has an expected score of exactly 100 × passRate, so the true delta is known. */
export const SCORERS: Record<string, Scorer> = {
  "pass or fail": checks(1),
  "pass or fail, 3 repeats": checks(3),
  "graded on 5 criteria": checks(5),
  "graded on 10 criteria": checks(10),
  "graded on a continuous scale": (random, passRate) => 100 * random() ** (1 / passRate - 1),
};

export function simulate(rounds: number, tasks: number, truth: number, draw: () => ScorePair) {
  const intervals = Array.from({ length: rounds }, () => pairedInterval(Array.from({ length: tasks }, draw)));
  return {
    coverage: mean(intervals.map(([low, high]) => Number(low <= truth && truth <= high))),
    helps: mean(intervals.map((interval) => Number(verdictOf(tasks, interval) === "helps"))),
  };
}

const PASS_RATES = [0.5, 0.7, 0.9, 0.95, 0.99];

/** The worst case over every pair of pass rates. */
export function worstCase(scorer: Scorer, tasks: number, rounds: number) {
  const random = seededRandom(tasks);
  let [coverage, falseHelps] = [1, 0];
  for (const without of PASS_RATES) {
    for (const withRate of PASS_RATES.filter((rate) => rate >= without)) {
      const result = simulate(rounds, tasks, 100 * (withRate - without), () => ({
        withSkill: scorer(random, withRate),
        withoutSkill: scorer(random, without),
      }));
      coverage = Math.min(coverage, result.coverage);
      if (withRate === without) falseHelps = Math.max(falseHelps, result.helps);
    }
  }
  return { coverage, falseHelps };
}

/** How often a gain of 20 points, spread 10, on 10 graded tasks is said to help. */
export function power(baseline: number, rounds: number): number {
  const random = seededRandom(baseline);
  const clamp = (score: number) => Math.max(0, Math.min(100, score));
  return simulate(rounds, 10, 20, () => {
    const withoutSkill = clamp(baseline + 10 * normal(random));
    return { withoutSkill, withSkill: clamp(withoutSkill + 20 + 10 * normal(random)) };
  }).helps;
}
