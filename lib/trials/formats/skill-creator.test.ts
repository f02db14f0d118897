import { expect, test } from "vitest";
import { headlineOf } from "@/lib/core/delta/delta";
import { pairTrials } from "@/lib/core/delta/pairs";
import { readFolder, readOne } from "./testing/files";

const run = (configuration, result, extra = {}) => ({ eval_id: 0, configuration, run_number: 1, result, ...extra });
const benchmark = (runs, extra = {}) => ({
  metadata: { skill_name: "tidy", executor_model: "<model-name>" },
  runs,
  ...extra,
});
const read = (document, options?) => readOne("benchmark.json", document, options);
const deltaOf = ({ trials }) => headlineOf(pairTrials(trials))?.delta;
const [good, poor] = [
  { passed: 3, total: 4 },
  { passed: 1, total: 4 },
];

test.each([
  ["the baseline first", benchmark([run("without_skill", poor), run("with_skill", good)])],
  ["rates as text", benchmark([run("With Skill", { pass_rate: "75%" }), run("no-skill", { pass_rate: "0.25" })])],
  ["percent beside counts", benchmark([run("with_skill", { ...good, pass_rate: 75 }), run("baseline", poor)])],
  ["by eval", { skill_name: "tidy", per_eval: [{ eval_name: "a", with_skill: good, without_skill: poor }] }],
  ["evals by name", { skill: "tidy", results: { a: { without_skill: poor, with_skill: good } } }],
  [
    "by configuration",
    { skill_name: "tidy", with_skill: { evals: [{ id: 1, ...good }] }, without_skill: [{ eval_id: 1, ...poor }] },
  ],
  [
    "nested runs",
    {
      runs: [
        { configuration: "with_skill", skill_key: "tidy", pass_rate: 0, runs: [{ eval_id: "a", result: good }] },
        { configuration: "without_skill", skill_key: "tidy", pass_rate: 1, runs: [{ eval_id: "a", result: poor }] },
      ],
    },
  ],
])("reads the same delta from %s", async (_, document) => {
  const reading = await read(document);
  expect([deltaOf(reading), reading.trials.length, reading.refused]).toEqual([50, 2, []]);
});

test("an old version is no baseline, and is said to be none", async () => {
  const reading = await read(benchmark([run("old_skill", poor), run("new_skill", good)]));
  expect(reading.trials.map((trial) => trial.condition)).toEqual(["old_skill", "with_skill"]);
  expect(deltaOf(reading)).toBeUndefined();
  expect(reading.warnings).toMatch(/not a without-skill baseline/);
});

test("a placeholder model and a zero for tokens are unknown", async () => {
  const { trials } = await read(benchmark([run("with_skill", { ...good, tokens: 0, time_seconds: 1.5 })]));
  expect(trials[0]).toMatchObject({ model: null, totalTokens: null, durationMs: 1500 });
});

test.each([
  [{ with_skill: { pass_rate: { mean: 0.95 } }, delta: { pass_rate: "+38pp" } }],
  [[{ configuration: "with_skill", pass_rate: 95 }]],
])("a summary that disagrees is ignored, with a warning", async (run_summary) => {
  const reading = await read(benchmark([run("with_skill", good), run("without_skill", poor)], { run_summary }));
  expect(deltaOf(reading)).toBe(50);
  expect(reading.warnings).toMatch(/95.0%.*75.0%/);
});

test("the tool's default of 0 for a missing grade is never a score", async () => {
  const none = { pass_rate: 0, passed: 0, total: 0 };
  const expectations = [{ text: "Sorted", passed: true, evidence: "It is." }];
  const { trials } = await read(benchmark([run("with_skill", none), run("with_skill", none, { expectations })]));
  expect(trials).toMatchObject([
    { goalCompletion: null, error: "The run was not graded." },
    { goalCompletion: 100, criteria: [{ name: "Sorted", score: 1, evidence: "It is." }] },
  ]);
});

test("a faulty run is refused alone, with its place", async () => {
  const runs = [
    run("with_skill", good),
    run("variant_b", good),
    run("with_skill", {}),
    run("with_skill", { pass_rate: 85 }),
  ];
  const { trials, refused } = await read(benchmark(runs));
  expect(trials).toHaveLength(1);
  expect(refused).toEqual([
    { place: "runs[1]", message: expect.stringContaining("variant_b") },
    { place: "runs[2]", message: expect.stringContaining("no result") },
    { place: "runs[3]", message: expect.stringContaining("write 0.85") },
  ]);
});

test("a summary with no runs is refused", async () => {
  const { trials, refused } = await read({ run_summary: { with_skill: good, without_skill: poor } }, { skill: "a/b" });
  expect([trials, refused[0].message]).toEqual([[], expect.stringMatching(/summary.*no runs/)]);
});

test("a prefixed configuration is read only when the prefix is given as the model", async () => {
  const document = {
    m_with_skill: { evals: [{ eval_id: 1, ...good }] },
    m_without_skill: { evals: [{ eval_id: 1, ...poor }] },
  };
  expect((await read(document, { skill: "a/b" })).refused[0].message).toContain("--model m");
  expect(deltaOf(await read(document, { skill: "a/b", model: "m" }))).toBe(50);
});

test("ids survive a new summary or timestamp, and equal repeats stay apart", async () => {
  const runs = [run("with_skill", good), run("with_skill", good)];
  const ids = async (extra) => (await read(benchmark(runs, extra))).trials.map((trial) => trial.id);
  expect(await ids({ notes: ["later"], timestamp: "2026-01-01" })).toEqual(await ids({}));
  expect(new Set(await ids({})).size).toBe(2);
});

test("evals.json gives tasks that match the benchmark's, with files from inside the folder only", async () => {
  const evals = [{ id: 0, prompt: "Tidy it.", files: ["evals/in.csv", "../secret"], assertions: [{ text: "Sorted" }] }];
  const { tasks, warnings } = await readFolder({
    "tidy/evals/evals.json": { skill_name: "tidy", evals },
    "tidy/evals/in.csv": "a,b\n",
    secret: "hidden",
  });
  expect(tasks).toMatchObject([
    { task: "eval-0", criteria: [{ name: "Sorted", weight: 1 }], files: [{ content: "a,b\n" }, { content: null }] },
  ]);
  expect(warnings).toContain("secret not found");
});
