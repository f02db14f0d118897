import { expect, test } from "vitest";
import { readFolder, readOne } from "./testing/files";

const result = (taskSet, extra = {}) => ({
  id: `${taskSet}-1`,
  task_name: "build-without-make",
  trial_name: "build-without-make__a1",
  config: { task: { path: `/bench/${taskSet}/build-without-make` }, trials_dir: "jobs/2026-01-29__10-03-50" },
  agent_info: { name: "codex", model_info: { name: "m", provider: "p" } },
  agent_result: { n_input_tokens: 900, n_cache_tokens: 800, n_output_tokens: 100, cost_usd: null },
  verifier_result: { rewards: { reward: 1 } },
  exception_info: null,
  agent_execution: { started_at: "2026-01-29T05:48:00.000000", finished_at: "2026-01-29T05:48:50.000000" },
  ...extra,
});
const failure = (exception_type, reward) => ({
  exception_info: { exception_type, exception_message: "stopped" },
  verifier_result: reward === null ? null : { rewards: { reward } },
});

test("a job folder gives its trials, with tests as criteria and cached tokens counted once", async () => {
  const { trials, refused } = await readFolder({
    "job/result.json": { n_total_trials: 1, stats: {} },
    "job/build-without-make__a1/result.json": result("tasks"),
    "job/build-without-make__a1/verifier/ctrf.json": { results: { tests: [{ name: "test_links", status: "passed" }] } },
  });
  expect(refused).toEqual([]);
  expect(trials).toMatchObject([
    {
      skills: ["skillsbench/build-without-make"],
      condition: "with_skill",
      goalCompletion: 100,
      totalTokens: 1000,
      durationMs: 50_000,
      criteria: [{ name: "test_links", score: 1 }],
    },
  ]);
});

test.each([
  ["job/t/result.json", result("tasks-no-skills"), "without_skill"],
  ["jobs/without-skills/t/result.json", result("tasks"), "without_skill"],
  ["jobs/withskills-codex/t/result.json", result("suite"), "with_skill"],
  ["job/t/result.json", result("tasks", { skill_mode: "no-skill" }), "without_skill"],
])("the condition of %s", async (path, content, condition) => {
  expect((await readOne(path, content)).trials[0].condition).toBe(condition);
});

test("a condition that cannot be told is refused, not guessed", async () => {
  expect((await readOne("job/t/result.json", result("suite"))).refused[0].message).toContain("--condition");
  expect((await readOne("job/t/result.json", result("tasks_no_skills_generate"))).refused[0].message).toContain(
    "neither",
  );
  const told = await readOne("job/t/result.json", result("suite"), { condition: "without_skill" });
  expect(told.trials[0].condition).toBe("without_skill");
});

test.each([
  ["AgentTimeoutError", 0.5, { goalCompletion: 50, error: null }],
  ["VerifierTimeoutError", null, { goalCompletion: null, error: "VerifierTimeoutError: stopped" }],
  ["ApiRateLimitError", 0, { goalCompletion: null, error: "ApiRateLimitError: stopped" }],
])("%s with a reward of %s", async (type, reward, expected) => {
  expect((await readOne("job/t/result.json", result("tasks", failure(type, reward)))).trials).toMatchObject([expected]);
});

test("a job's summary alone is refused", async () => {
  expect((await readOne("result.json", { n_total_trials: 4 })).refused[0].message).toMatch(/summary and has no runs/);
});

test.each([
  ["Command failed (exit 1): claude -p 'fix the API Error'\nstdout: Traceback", 100, 0],
  ["Command failed (exit 1): claude\nstdout: Invalid API key", 100, null],
  ["Command failed (exit 1): codex\nstdout: unexpected status 401 Unauthorized", 100, null],
  ["Command failed (exit 1): codex\nstdout: None", 0, null],
])("an agent's exit is its own failure only if its model worked: %j", async (exception_message, tokens, score) => {
  const ended = {
    exception_info: { exception_type: "NonZeroAgentExitCodeError", exception_message },
    verifier_result: { rewards: { reward: 0 } },
    agent_result: { n_output_tokens: tokens },
  };
  expect((await readOne("job/t/result.json", result("tasks", ended))).trials[0].goalCompletion).toBe(score);
});
