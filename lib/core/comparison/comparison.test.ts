import { expect, test } from "vitest";
import { figuresOf, standingByDay } from "./comparison";
import { addSums, type Evidence, NO_EVIDENCE, NO_RUNS } from "./tally";
import { plainTest, simulate, unitOf, type World } from "./testing/simulation";

/** Units of `n` runs, of which each number in `passes` succeeded. */
function side(n: number, passes: number[], uses = n * passes.length) {
  return { ...NO_RUNS, uses, success: passes.map((y) => unitOf(n, y)).reduce(addSums, NO_RUNS.success) };
}
const oneDay = (version, against, rest = {}): Evidence => ({
  ...NO_EVIDENCE,
  days: [{ day: 1, version, against }],
  ...rest,
});
const times = (count: number, ...passes: number[]) => Array(count).fill(passes).flat();

const TEAM: World = { machines: 10, share: 0.5, days: 60, version: 0.8, against: 0.8, runsPerDay: 3 };

test.each<Partial<World>>([
  {},
  { machines: 3, days: 120 },
  { machines: 40, share: 0.1, days: 30 },
  { version: 0.5, against: 0.5, runsPerDay: 12, days: 30 },
  { version: 0.97, against: 0.97, share: 0.2 },
  { restless: true, days: 30 },
])("equal versions get a verdict at most 5% of the time: %j", (change) => {
  const { better, worse } = simulate({ ...TEAM, ...change }, 1000);
  expect(better + worse).toBeLessThanOrEqual(0.05);
});

test("the usual test, looked at as often, gives equal versions a verdict far more often", () => {
  const { better, worse } = simulate(TEAM, 300, plainTest);
  expect(better + worse).toBeGreaterThan(0.3);
});

test.each([3, 10])("90%% against 60%% is decided within 200 runs at the median, on %i machines", (machines) => {
  const gain = simulate({ ...TEAM, machines, version: 0.9, against: 0.6 }, 500);
  const loss = simulate({ ...TEAM, machines, version: 0.6, against: 0.9 }, 500);
  expect([gain.worse, loss.better]).toEqual([0, 0]);
  expect(Math.max(gain.medianRuns, loss.medianRuns)).toBeLessThanOrEqual(200);
});

test("many runs on a few machine-days decide nothing, and the same runs on many do", () => {
  expect(figuresOf(oneDay(side(500, [450, 450]), side(500, [300, 300])))).toMatchObject({
    verdict: "too_early",
    success: { difference: 30, interval: null },
  });
  const { verdict, summary } = figuresOf(oneDay(side(10, times(100, 9)), side(10, times(100, 6))));
  expect([verdict, summary]).toEqual(["better", expect.stringContaining("higher by 30.0 points")]);
});

test("about as many more runs as it asks for bring a verdict", () => {
  const sample = (count: number) => figuresOf(oneDay(side(2, times(count, 2, 1)), side(2, times(count, 2, 1, 1, 1))));
  const { moreRuns, counts, summary } = sample(5);
  expect(summary).toContain(`about ${moreRuns.toLocaleString("en-US")} more runs`);
  const growth = 1 + moreRuns / (counts.version.runs + counts.against.runs);
  expect([0.8, 1.2].map((slack) => sample(Math.round(5 * growth * slack)).verdict)).toEqual(["too_early", "better"]);
});

test("two runs that agree promise no quick answer", () => {
  expect(figuresOf(oneDay(side(1, [1]), side(1, [1]))).moreRuns).toBeGreaterThan(2000);
});

test("no runs, or runs on one side, give no figure", () => {
  for (const evidence of [NO_EVIDENCE, oneDay(side(3, [1, 2, 3]), NO_RUNS)])
    expect(figuresOf(evidence)).toMatchObject({ verdict: "too_early", moreRuns: null, success: { difference: null } });
});

test("it warns of unequal reporting, of one key, and of runs off their assignment", () => {
  const even = side(4, times(20, 3));
  const codes = (evidence: Evidence) => figuresOf(evidence).warnings.map(({ code }) => code);
  expect(codes(oneDay(even, even, { topKeyRuns: 80 }))).toEqual([]);
  expect(codes(oneDay(side(4, times(20, 3), 160), even))).toEqual(["outcome_rates"]);
  expect(codes(oneDay(even, even, { topKeyRuns: 81, offAssignment: 60 }))).toEqual(["one_key", "off_assignment"]);
});

test("each day's standing covers the days before it", () => {
  const days = [
    { day: 1, version: side(2, [2]), against: side(2, [1]) },
    { day: 3, version: side(2, [0]), against: NO_RUNS },
  ];
  expect(standingByDay({ ...NO_EVIDENCE, days })).toMatchObject([
    { day: 1, difference: 50, runs: { version: 2, against: 2 } },
    { day: 3, difference: 0, runs: { version: 4, against: 2 } },
  ]);
});
