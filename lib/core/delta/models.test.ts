import { expect, test } from "vitest";
import { compareGains } from "./gains";
import { compareModels } from "./models";
import { pairTrials } from "./pairs";
import { tasks, times } from "./testing/trials";

const solver = (model, score, costUsd, count = 20, fields = {}) =>
  tasks(times(count, [score, 10]), { model, costUsd, ...fields });

test("recommends the cheapest model that is not measurably worse than the best", () => {
  const [comparison] = compareModels([
    ...solver("best", 92, 3),
    ...solver("close", 90, 1),
    ...solver("dear", 89, 2),
    ...solver("poor", 50, 0.1),
    ...solver("unpriced", 91, null),
  ]);
  expect(comparison.recommended.model).toBe("close");
  expect(comparison.contenders.filter((each) => each.pareto).map((each) => each.model)).toEqual([
    "best",
    "close",
    "poor",
  ]);
  expect(comparison.contenders.filter((each) => each.measurablyWorse).map((each) => each.model)).toEqual(["poor"]);
});

test("with no known cost it recommends nothing", () => {
  expect(compareModels([...solver("a", 90, null), ...solver("b", 89, null)])[0].recommended).toBeNull();
});

test("only shared tasks are compared", () => {
  const [comparison] = compareModels([
    ...solver("a", 80, 1, 12),
    ...tasks([...times(12, [70, 0]), ...times(8, [100, 0])]),
  ]);
  expect(comparison).toMatchObject({ sharedTasks: 12, contenders: [{ quality: 80 }, { quality: 70 }] });
});

test("other tasks, another judge or an unknown model are not compared", () => {
  for (const fields of [{ skills: ["acme/b"] }, { judge: "other" }, { model: null }]) {
    expect(compareModels([...solver("a", 90, 1), ...solver("b", 90, 1, 20, fields)])).toEqual([]);
  }
});

test("a model tried on a few tasks does not shrink the others' comparison", () => {
  const comparisons = compareModels([...solver("a", 90, 1), ...solver("b", 90, 1), ...solver("brief", 90, 1, 3)]);
  expect(comparisons.map((each) => [each.sharedTasks, each.contenders.length])).toEqual([[20, 2]]);
});

test("costs are compared on the same tasks, or not at all", () => {
  const costing = (model, costOf) =>
    solver(model, 90, null, 6).map((trial) => ({ ...trial, costUsd: costOf(Number(trial.task.slice(1))) }));
  const cheap = costing("cheap", (task) => (task < 3 ? 1 : 100));
  const dear = costing("dear", (task) => (task < 3 ? 2 : null));
  expect(compareModels([...cheap, ...dear])[0].recommended).toMatchObject({ model: "cheap", costUsd: 1, costTasks: 3 });
  const apart = costing("cheap", (task) => (task < 3 ? null : 100));
  expect(compareModels([...apart, ...dear])[0].recommended).toBeNull();
});

test("gains are ranked on shared tasks, with the lead of the first over the second", () => {
  const small = tasks(times(20, [70, 20]), { model: "small" });
  const large = tasks([...times(20, [90, 80]), ...times(15, [100, 0])], { model: "large" });
  expect(compareGains(pairTrials([...large, ...small]))).toMatchObject([
    {
      sharedTasks: 20,
      gainers: [
        { model: "small", delta: 50 },
        { model: "large", delta: 10 },
      ],
      lead: { delta: 40, verdict: "helps" },
    },
  ]);
});
