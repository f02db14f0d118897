import { expect, test } from "vitest";
import { readFolder, readOne } from "./testing/files";

const trial = { task: "a", skills: ["acme/tidy"], condition: "with_skill", reward: 0.57 };
const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");

test.each([
  ["JSON Lines", lines(trial)],
  ["a JSON array", [trial]],
  ["a wrapped array", { trials: [trial] }],
  ["CSV", "Task,Skill,Condition,Reward,Error\na,acme/tidy,With skill,0.57,FALSE\n"],
  ["CSV with a decimal comma", "task;skills;condition;reward\na;['acme/tidy'];with_skill;0,57\n"],
])("reads %s", async (_, content) => {
  const { trials, refused } = await readOne("results", content);
  expect([trials, refused]).toMatchObject([
    [{ skills: ["acme/tidy"], condition: "with_skill", goalCompletion: 57, error: null }],
    [],
  ]);
});

test("scores come from weighted criteria where none is stated", async () => {
  const criteria = [
    { name: "Right total", weight: 3, passed: true },
    { name: "Sorted", passed: false },
    { rubric: "instruction_following", name: "Uses the template", score: 0.5 },
  ];
  const { trials } = await readOne("t.jsonl", lines({ ...trial, reward: null, criteria }));
  expect(trials).toMatchObject([{ goalCompletion: 75, instructionFollowing: 50 }]);
});

test("tasks and trials share a file, and each fault names its line and field", async () => {
  const task = { task: "a", skills: ["acme/tidy"], prompt: "Tidy it." };
  const escaping = { ...task, files: [{ path: "../x", content: "" }] };
  const read = await readOne("t.jsonl", `${lines(task, trial, { ...trial, condition: "maybe" }, escaping)}\n{"task":`);
  expect([read.tasks.length, read.trials.length]).toEqual([1, 1]);
  expect(read.refused.map(({ line, field }) => [line, field]).sort()).toEqual([
    [3, "condition"],
    [4, "files.0.path"],
    [5, null],
  ]);
});

test("records with no id get the same ones each time, and equal records stay apart", async () => {
  const ids = async () => (await readOne("t.jsonl", lines(trial, trial))).trials.map(({ id }) => id);
  expect(await ids()).toEqual(await ids());
  expect(new Set(await ids()).size).toBe(2);
});

test("a file of another kind is refused by name, and passed over in a folder", async () => {
  expect((await readOne("package.json", { name: "x" })).refused[0].message).toContain("known format");
  expect((await readFolder({ "a/package.json": { name: "x" }, "a/rows.csv": "x,y\n1,2" })).refused).toEqual([]);
  expect((await readFolder({ "a/benchmark.json": '{\n "runs": [' })).refused[0].message).toContain("not valid JSON");
});

test("a no-break space or a decomposed accent does not make a second task", async () => {
  const { trials } = await readOne(
    "t.jsonl",
    lines({ ...trial, task: "caf\u00e9 menu" }, { ...trial, task: "cafe\u0301\u00a0menu" }),
  );
  expect(trials.map(({ task }) => task)).toEqual(["café menu", "café menu"]);
});
