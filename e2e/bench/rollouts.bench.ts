import { formatPercent } from "@/lib/common/format";
import { plainTest, simulate, type World } from "@/lib/core/comparison/testing/simulation";
import type { Result } from "./measure";

const TEAM: World = { machines: 10, share: 0.5, days: 60, version: 0.8, against: 0.8, runsPerDay: 3 };
const WORLDS: Record<string, Partial<World>> = {
  "3 machines, a share of 0.5": { machines: 3, days: 120 },
  "10 machines, a share of 0.5": {},
  "40 machines, a share of 0.1": { machines: 40, share: 0.1 },
  "10 machines with 12 runs a day, a share of 0.5": { runsPerDay: 12 },
};

/** No time is measured: it counts verdicts and runs. */
export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const rollouts = quick ? 200 : 5000;
  const anyVerdict = ({ better, worse }: ReturnType<typeof simulate>): number => better + worse;
  for (const [name, change] of Object.entries(WORLDS)) {
    const world = { ...TEAM, ...change };
    const [own, plain] = [anyVerdict(simulate(world, rollouts)), anyVerdict(simulate(world, rollouts, plainTest))];
    const runsFor = (version: number, against: number): number =>
      simulate({ ...world, version, against }, rollouts).medianRuns;
    yield {
      job: `Verdicts on equal versions, with ${name} (lower is better)`,
      baseline: "the usual test of two proportions, made after every day",
      ratio: own / plain,
      detail: `${formatPercent(own, 1)} against ${formatPercent(plain, 1)}; median runs to decide 90% against 60%: ${runsFor(0.9, 0.6)}, 60% against 90%: ${runsFor(0.6, 0.9)}, 90% against 80%: ${runsFor(0.9, 0.8)}`,
    };
  }
}
