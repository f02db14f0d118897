import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/common/days";
import { clumpsOf, clumpsOfUse, succeeded, usualUses } from "./clumps";
import { findFall, findRecovery } from "./fall";
import { falseAlerts, RUNS_A_DAY, runsToCatch, simulateRuns } from "./testing/simulation";

const TEAM = { machines: 4, spread: 0.7 };

test("200 steady skills, each with 20 runs a day in clumps for 30 days, raise at most 2 alerts", () => {
  // Checked after each machine's burst. The benchmark checks after every run.
  expect(falseAlerts(1, 200, 30, TEAM, 5)).toBeLessThanOrEqual(2);
}, 300_000);

test.each([
  [0.2, 20],
  [0.6, 100],
])(
  "a fall from 0.9 to %d is caught within %d runs, at the median",
  (fallenTo, most) => {
    expect(runsToCatch(1, 60, TEAM, fallenTo)).toBeLessThanOrEqual(most);
  },
  300_000,
);

test("one machine's burst of failures is no fall, and the same failures on many machines are", () => {
  const steady = simulateRuns(3, 20, { machines: 4, spread: 0 }, () => 0.9);
  const failing = (machineOf) => [
    ...steady,
    ...Array.from({ length: 300 }, (_, at) => ({
      ...steady[0],
      at: 20 * DAY_MS + at,
      success: false,
      machine: machineOf(at),
    })),
  ];
  const fallIn = (runs) => findFall(clumpsOf(runs, succeeded), 21 * DAY_MS);
  expect(fallIn(failing(() => "broken"))).toBeNull();
  expect(fallIn(failing((at) => `machine-${at % 6}`))).toMatchObject({ since: 20 * DAY_MS, after: 0 });
});

test("a fall is dated, ends when the rate is back, and is then not found again", () => {
  const runs = simulateRuns(5, 28, { machines: 4, spread: 0 }, (at) =>
    at >= 20 * RUNS_A_DAY && at < 24 * RUNS_A_DAY ? 0.2 : 0.9,
  );
  const until = (day) => clumpsOf(runs.slice(0, day * RUNS_A_DAY), succeeded);
  const fall = findFall(until(24), 24 * DAY_MS);
  expect(fall.since / DAY_MS).toBeCloseTo(20, 0);
  expect(findRecovery(until(24), fall)).toBeNull();
  expect(findRecovery(until(28), fall) / DAY_MS).toBeCloseTo(24, 0);
  expect(findFall(until(28), 28 * DAY_MS)).toBeNull();
});

test("use that stops is a fall, unless everyone's stopped", () => {
  const fallWhen = (others) => {
    const days = Array.from({ length: 38 }, (_, day) => ({
      day,
      uses: day < 30 ? 20 : 0,
      others: day < 30 ? 100 : others,
    }));
    return findFall(clumpsOfUse(days, usualUses(days)), 38 * DAY_MS, [], 10);
  };
  expect(fallWhen(100)).toMatchObject({ since: 30 * DAY_MS });
  expect(fallWhen(3)).toBeNull();
});
