import { expect, test } from "vitest";
import { readOne } from "./testing/files";

const graders = [
  { name: "format", passed: true, weight: 1, explanation: "matched", scored: true },
  { name: "skill-fired", passed: false, weight: 1, scored: false },
];
const read = (run) =>
  readOne("aggregate-result.json", {
    suite: { plugins: [{ name: "tidy" }], modelOverride: "m", judgeModel: "j" },
    cases: [{ name: "first", arms: { without: [{ score: 0, graders: [] }], with: [{ score: 1, graders, ...run }] } }],
  });

test("each arm's runs are trials, without the graders that are not scored", async () => {
  expect((await read({ costUsd: 0.04, durationSeconds: 4 })).trials).toMatchObject([
    { condition: "without_skill", goalCompletion: 0 },
    {
      condition: "with_skill",
      skills: ["tidy"],
      model: "m",
      judge: "j",
      durationMs: 4000,
      criteria: [{ name: "format" }],
    },
  ]);
});

test.each([
  [{ error: "timed out after 500s" }, 100],
  [{ error: "API Error: 429 rate limit", score: 0 }, null],
  [{ error: "scaffold failed", score: 0, graders: [] }, null],
  [{ skippedPaidGraders: true }, null],
  [{ aborted: { reason: "bad input" }, score: 0 }, null],
])("a run with %j scores %s", async (run, goalCompletion) => {
  const [, trial] = (await read(run)).trials;
  expect([trial.goalCompletion, trial.error !== null]).toEqual([goalCompletion, goalCompletion === null]);
});
