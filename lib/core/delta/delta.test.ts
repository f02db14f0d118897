import { expect, test } from "vitest";
import { compareCriteria } from "./criteria";
import { headlineDelta, headlineOf } from "./delta";
import { groupDeltas } from "./groups";
import { leftOutOf, pairTrials } from "./pairs";
import { checkSelfReport } from "./self-report";
import { tasks, times, trial } from "./testing/trials";
import { versionsAsConditions } from "./versions";

const headline = (trials) => headlineOf(pairTrials(trials));
const without = (fields) => trial({ ...fields, condition: "without_skill" });

test("repeats are averaged before tasks are", () => {
  const trials = [
    ...tasks([
      [100, 0],
      [50, 50],
    ]),
    ...times(3, trial({ task: "t0", goalCompletion: 0 })),
  ];
  expect(headline(trials)).toMatchObject({ tasks: 2, withSkill: 37.5, withoutSkill: 25, delta: 12.5, trials: 7 });
});

test("overall uses only the measures present in both conditions", () => {
  const trials = [trial({ goalCompletion: 80, instructionFollowing: 0 }), without({ goalCompletion: 60 })];
  expect(headline(trials)).toMatchObject({ delta: 20, instructionFollowing: null });
  expect(headline([trial({ goalCompletion: 80 }), without({ instructionFollowing: 60 })])).toBeNull();
});

test("errors, lone conditions, unprompted and old versions are left out and counted", () => {
  const trials = [
    ...tasks([[90, 70]]),
    trial({ task: "t0", goalCompletion: 0, error: "judge timed out" }),
    trial({ task: "t0", goalCompletion: 0, condition: "unprompted" }),
    trial({ task: "t0", goalCompletion: 0, condition: "old_skill" }),
    trial({ task: "alone", goalCompletion: 0 }),
  ];
  expect(headline(trials).delta).toBe(20);
  expect(leftOutOf(trials, pairTrials(trials))).toEqual({ errors: 1, unpaired: 1, unprompted: 1, oldSkill: 1 });
});

test("two skills that number their tasks alike have six tasks", () => {
  const scores = times(3, [80, 40]);
  const pairs = pairTrials([...tasks(scores), ...tasks(scores, { skills: ["acme/b"] })]);
  expect(groupDeltas(pairs, "model")).toMatchObject([{ tasks: 6 }]);
});

test("a trial with two skills counts once for its model and once for each skill", () => {
  const pairs = pairTrials(tasks([[80, 40]], { skills: ["acme/a", "acme/b"] }));
  expect(groupDeltas(pairs, "model")).toMatchObject([{ tasks: 1, joint: true }]);
  expect(groupDeltas(pairs, "skill").map((group) => group.skill)).toEqual(["acme/a", "acme/b"]);
});

test("the headline averages models within a task, under the judge with the most tasks", () => {
  const trials = [
    ...tasks(times(3, [60, 50]), { judge: "wide" }),
    ...tasks([[90, 20]], { judge: "wide", model: "other" }),
    ...tasks(times(2, [0, 100]), { judge: "narrow" }),
  ];
  expect(headline(trials)).toMatchObject({ judge: "wide", tasks: 3, delta: 20 });
  expect(headlineDelta(headline(tasks(times(2, [90, 10]))))).toBeNull();
});

test("saturation needs both conditions past 90", () => {
  expect(headline(tasks(times(3, [99, 91]))).saturated).toBe(true);
  expect(headline(tasks(times(3, [99, 90]))).saturated).toBe(false);
});

test("tokens change only over the tasks that give them on both sides", () => {
  const trials = [
    ...tasks([[1, 1]]),
    trial({ goalCompletion: 1, totalTokens: 300, costUsd: 1 }),
    without({ goalCompletion: 1, totalTokens: 100 }),
  ];
  expect(headline(trials)).toMatchObject({ totalTokens: { tasks: 1, delta: 200 }, costUsd: null });
});

test("each criterion is helped, hurt, already done or missed, with both sides' evidence", () => {
  const verdicts = (scores, evidence) =>
    scores.map((score, index) => ({ rubric: "goalCompletion", name: `c${index}`, weight: 1, score, evidence }));
  const criteria = compareCriteria([
    trial({ criteria: verdicts([1, 0, 1, 0, 1], "with") }),
    without({ criteria: verdicts([0, 1, 1, 0], "without") }),
    without({ criteria: verdicts([1, 1, 1, 1], "no partner"), model: "other" }),
  ]);
  expect(criteria.map((criterion) => criterion.outcome)).toEqual(["helped", "hurt", "already_done", "missed"]);
  expect(criteria[0].withoutSkill.evidence).toEqual([{ model: "model", score: 0, text: "without" }]);
});

test("one version is compared with another on their own trials", () => {
  const trials = [
    trial({ goalCompletion: 90, version: "v2" }),
    trial({ goalCompletion: 60, version: "v1" }),
    without({ goalCompletion: 0, version: "v1" }),
  ];
  expect(headline(versionsAsConditions(trials, "v2", "v1")).delta).toBe(30);
});

test.each([
  [98, 100, [50, 55, 60], "overstated"],
  [40, 100, [90, 95, 100], "understated"],
  [90, 100, [80, 85, 90], "agree"],
  [90, 100, [0, 100, 100], "agree"],
  [9, 9, [10, 10, 10], "too_few"],
])("%i passes of %i beside a judged %j: %s", (passes, runs, judged, agreement) => {
  expect(checkSelfReport(passes, runs, judged).agreement).toBe(agreement);
});
