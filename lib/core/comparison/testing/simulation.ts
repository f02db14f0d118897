import { normal, seededRandom } from "@/lib/common/random";
import { differenceIn, type Verdict, verdictOf } from "../sequential";
import { addSums, NO_RUNS, type Sides, type Sums } from "../tally";

export interface World {
  machines: number;
  share: number;
  days: number;
  /** The chance of success, averaged over machines and days. */
  version: number;
  against: number;
  /** The mean number of runs in a machine-day. */
  runsPerDay: number;
  /** Looks after every machine-day, and not only after every day. */
  restless?: boolean;
}

export interface Ending {
  verdict: Verdict;
  runs: number;
}

/** Standard deviations, in log odds, of what a machine, a day, and one machine's work on one day add. */
const SPREAD = { machine: 0.6, day: 0.4, machineDay: 0.6 };
/** Noise in the log odds draws the mean towards a half. This factor undoes that, near enough. */
const STRETCH = Math.sqrt(1 + 0.346 * (SPREAD.machine ** 2 + SPREAD.day ** 2 + SPREAD.machineDay ** 2));

export const unitOf = (n: number, y: number): Sums => ({ units: 1, n, y, nn: n * n, ny: n * y, yy: y * y });

const sequential = (sides: Sides<Sums>): Verdict => verdictOf(differenceIn("success", sides));

/** The usual test of two proportions, which takes runs to be independent and is meant to be made once. */
export function plainTest({ version, against }: Sides<Sums>): Verdict {
  const both = (version.y + against.y) / (version.n + against.n);
  const z =
    (version.y / version.n - against.y / against.n) / Math.sqrt(both * (1 - both) * (1 / version.n + 1 / against.n));
  return z > 1.96 ? "better" : z < -1.96 ? "worse" : "too_early";
}

function rollOut(world: World, random: () => number, test: typeof sequential): Ending {
  const machines = Array.from({ length: world.machines }, () => ({
    effect: SPREAD.machine * normal(random),
    pace: Math.exp(0.6 * normal(random) - 0.18),
  }));
  const sides = { version: NO_RUNS.success, against: NO_RUNS.success };
  const look = (): Ending => ({ verdict: test(sides), runs: sides.version.n + sides.against.n });
  for (let day = 0; day < world.days; day++) {
    const ofDay = SPREAD.day * normal(random);
    for (const { effect, pace } of machines) {
      const runs = Math.round(-Math.log(1 - random()) * world.runsPerDay * pace);
      if (runs === 0) continue;
      const side = random() < world.share ? "version" : "against";
      const odds =
        STRETCH * Math.log(world[side] / (1 - world[side])) + effect + ofDay + SPREAD.machineDay * normal(random);
      let passes = 0;
      for (let run = 0; run < runs; run++) passes += Number(random() < 1 / (1 + Math.exp(-odds)));
      sides[side] = addSums(sides[side], unitOf(runs, passes));
      if (world.restless && test(sides) !== "too_early") return look();
    }
    if (test(sides) !== "too_early") break;
  }
  return look();
}

/** Seeded rollouts in which machines and days differ, each stopped at its first verdict. */
export function simulate(world: World, rollouts: number, test = sequential) {
  const random = seededRandom(20);
  const endings = Array.from({ length: rollouts }, () => rollOut(world, random, test));
  const shareOf = (wanted: Verdict): number => endings.filter(({ verdict }) => verdict === wanted).length / rollouts;
  const runs = endings.map((one) => (one.verdict === "too_early" ? Infinity : one.runs)).sort((a, b) => a - b);
  return { better: shareOf("better"), worse: shareOf("worse"), medianRuns: runs[Math.floor(rollouts / 2)] as number };
}
