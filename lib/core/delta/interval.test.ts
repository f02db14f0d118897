import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { moreTasksToSettle, pairedInterval, verdictOf } from "./interval";
import { power, SCORERS, worstCase } from "./testing/simulation";
import { times } from "./testing/trials";

const pair = (withSkill, withoutSkill) => ({ withSkill, withoutSkill });

describe.each(Object.entries(SCORERS))("simulated: %s", (_, scorer) => {
  test.each([5, 20, 100])("%i tasks cover the true delta and seldom find help in nothing", (tasks) => {
    const { coverage, falseHelps } = worstCase(scorer, tasks, 600);
    expect(coverage).toBeGreaterThanOrEqual(0.9);
    expect(falseHelps).toBeLessThanOrEqual(0.05);
  });
});

test.each([30, 50, 80])("a gain of 20 on 10 graded tasks from %i is found", (baseline) => {
  expect(power(baseline, 1000)).toBeGreaterThanOrEqual(0.8);
});

test("matches the formula worked by hand", () => {
  // Differences 10, 20, 30: 2.7764 × √((200 + 2 × 30²) / 4 / 3) = 35.84.
  const [low, high] = pairedInterval([pair(60, 50), pair(70, 50), pair(80, 50)]);
  expect([low.toFixed(2), high.toFixed(2)]).toEqual(["-15.84", "55.84"]);
});

test("five tasks that all pass do not prove that there is no effect", () => {
  expect(pairedInterval(times(5, pair(100, 100)))[1]).toBeGreaterThan(50);
});

test("two tasks are not enough, however large the difference", () => {
  expect(verdictOf(2, pairedInterval(times(2, pair(99, 1))))).toBe("not_enough_evidence");
});

test("swapping the conditions mirrors the interval", () => {
  const score = fc.integer({ min: 0, max: 100 });
  const property = fc.property(fc.array(fc.tuple(score, score), { minLength: 1 }), (scores) => {
    const [low, high] = pairedInterval(scores.map(([a, b]) => pair(a, b)));
    const mirrored = pairedInterval(scores.map(([a, b]) => pair(b, a)));
    expect(mirrored[0]).toBeCloseTo(-high, 9);
    expect(mirrored[1]).toBeCloseTo(-low, 9);
  });
  fc.assert(property, { seed: 7 });
});

test("adding the advised number of like tasks settles the verdict, and one fewer does not", () => {
  const more = moreTasksToSettle(times(3, pair(60, 50)));
  const verdictAt = (tasks) => verdictOf(tasks, pairedInterval(times(tasks, pair(60, 50))));
  expect([verdictAt(2 + more), verdictAt(3 + more)]).toEqual(["no_clear_effect", "helps"]);
  expect(moreTasksToSettle(times(3, pair(50, 50)))).toBeNull();
});
