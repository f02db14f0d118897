import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { inFolder, skillText, writeFiles } from "@/lib/quality/testing/good-skill";
import { resolveSettings } from "../resolve-settings";
import { requestedSettingsSchema } from "../settings";
import { scratch, scripted } from "../testing/local";
import { bash, chooser, type Overrides, SKILL_FILES, turnOf } from "../testing/script";
import { installed } from "../triggers/library";
import { checkPrompts } from "../triggers/prompts";
import { readPrompts } from "../triggers/read-prompts";
import { loadSubjects } from "./load-subjects";
import { testTriggersLocally } from "./test-triggers-locally";

const skill = (name: string, description: string, head = "") =>
  inFolder(name, { "SKILL.md": skillText({ name, description, head }) });

async function setup(overrides: Overrides = {}) {
  const [root, model] = [scratch(), await scripted({ solve: chooser, ...overrides })];
  const [folder, out] = [path.join(root, "skills"), path.join(root, "out")];
  writeFiles(folder, {
    ...inFolder("house-notes", SKILL_FILES),
    ...skill("house", "Drafts a memo."),
    ...skill("a-poems", "Writes a poem.", "disable-model-invocation: true"),
  });
  async function run(prompts: object[] | null, { only = "", ...given }: Record<string, unknown> = {}) {
    const library = (await loadSubjects(folder, { out, guidance: null, warn() {} })).map(installed);
    const tested = library.filter(({ name }) => !only || name === only);
    const settings = resolveSettings(requestedSettingsSchema.parse(given), model.env, []);
    const plan = { tested, library, count: 6, prompts: prompts && checkPrompts(prompts, tested, library) };
    return testTriggersLocally(plan, {
      settings,
      prices: [],
      env: model.env,
      out,
      signal: new AbortController().signal,
    });
  }
  return { ...model, folder, out, run };
}

const PROMPTS = [
  { prompt: "Write a note.", expected: ["house-notes"] },
  { prompt: "Write a memo.", expected: ["house-notes"] },
  { prompt: "Remind everyone.", expected: ["house-notes"] },
  { prompt: "Sing a note.", expected: [] },
  { prompt: "Write a poem.", expected: [] },
];

test("gives recall and precision, names the rival, and stops each run at its choice", async () => {
  const { run, requests } = await setup();
  const report = await run(PROMPTS, { only: "house-notes" });
  expect(report.prompts.map(({ fired, outcome }) => [fired, outcome])).toEqual([
    [["house-notes"], "right"],
    [["house"], "missed"],
    [[], "missed"],
    [["house-notes"], "wrong"],
    [[], "right"],
  ]);
  expect(report).toMatchObject({ recall: 1 / 3, precision: 0.5, instead: [{ skill: "house", runs: 1 }], installed: 3 });
  expect(report.recallInterval).toEqual([expect.closeTo(0.0615, 4), expect.closeTo(0.7923, 4)]);
  expect(requests).toHaveLength(5);

  const all = await run(PROMPTS, { repeats: 2 });
  expect(requests).toHaveLength(10);
  expect([all.precision, all.recallInterval]).toEqual([1 / 3, report.recallInterval]);
  expect(all.bySkill.map(({ skill, precision }) => [skill, precision])).toEqual([
    ["a-poems", null],
    ["house", 0],
    ["house-notes", 0.5],
  ]);
});

test("a changed description runs the prompts again, and a changed label does not", async () => {
  const { run, requests, folder } = await setup();
  await run(PROMPTS);
  expect((await run(PROMPTS.with(1, { prompt: "Write a memo.", expected: ["house-notes", "house"] }))).recall).toBe(
    2 / 3,
  );
  expect(requests).toHaveLength(5);
  writeFiles(folder, skill("house", "Draws a plan."));
  expect((await run(PROMPTS)).instead).toEqual([]);
});

test("an agent may look around first, and has chosen nothing after three turns", async () => {
  const { run, requests } = await setup({
    solve: (request) =>
      request.text.includes("a note") && turnOf(request) === 2 ? chooser(request) : bash("ls .agents/skills/house"),
  });
  expect((await run([PROMPTS[0], PROMPTS[2]])).prompts.map(({ fired }) => fired)).toEqual([["house-notes"], []]);
  expect(requests).toHaveLength(6);
});

test("a run that broke is an error and in no figure, until a second go repairs it", async () => {
  let broken = /memo|Remind/;
  const { run } = await setup({
    solve: (request) => (broken.test(String(request.body.messages[1].content)) ? { status: 400 } : chooser(request)),
  });
  const report = await run(PROMPTS);
  expect(report).toMatchObject({ status: "done", errors: 2, recall: 1, recallPrompts: 1 });
  expect(report.prompts[1]).toMatchObject({ fired: null, outcome: "error", error: expect.stringContaining("400") });
  broken = /^$/;
  expect(await run(PROMPTS)).toMatchObject({ errors: 0, recall: 1 / 3 });
  broken = /./;
  expect(await run([{ prompt: "New.", expected: ["house"] }])).toMatchObject({ status: "failed", recall: null });
});

test("a budget stops it, and a larger one carries on", async () => {
  const { run, requests } = await setup();
  expect(await run(PROMPTS, { maxTokens: 200, concurrency: 1 })).toMatchObject({
    status: "over_budget",
    finished: false,
  });
  expect([(await run(PROMPTS)).recall, requests.length]).toEqual([1 / 3, 5]);
});

test("a model writes prompts with near misses, and the file of them means the same", async () => {
  const { run, out, asked } = await setup();
  const report = await run(null, { only: "house-notes" });
  expect(report).toMatchObject({ source: "model", recall: 0.5, precision: 0.5, recallPrompts: 2 });
  expect(asked("prompts")[0].text).toContain("Drafts a memo.");
  const again = await run(await readPrompts([readFileSync(path.join(out, "prompts.jsonl"))], "file"));
  expect([again.source, again.recall, again.precision]).toEqual(["file", 0.5, 0.5]);

  const read = (name: string) => readFileSync(path.join(out, name), "utf8");
  const [written, corrected] = [read("prompts.jsonl"), `${JSON.stringify(PROMPTS[0])}\n`];
  writeFiles(out, { "prompts.jsonl": corrected });
  await run(null, { only: "house-notes" });
  expect([read("prompts.jsonl"), read("prompts-2.jsonl")]).toEqual([corrected, written]);
});
