import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import { localFiles } from "@/lib/trials/formats/local-files";
import { previewImport } from "@/lib/trials/importing/preview-import";
import { budgetToFinish } from "./estimate";
import { weakSpots } from "./report/words";
import { localSetup } from "./testing/local";
import { bash, DESCRIPTION, dataOf, draft, SKILL_FILES, SKILL_SECRET, turnOf } from "./testing/script";

test("a skill with no tests gets the delta that the script implies, and nobody sees what they must not", async () => {
  const { run, asked, out, requests } = await localSetup();
  const { skill, status, spent, estimate } = await run({ unprompted: true, secondJudge: "lenient" });
  expect(status).toBe("done");
  expect(skill.figures).toMatchObject({ tasks: 3, withSkill: 87.5, withoutSkill: 50, delta: 37.5, judge: "judge" });
  expect(skill.intent?.uses).toEqual([
    { use: "Write a note", votes: 3, kept: true },
    { use: "Write a poem", votes: 1, kept: false },
  ]);
  expect(weakSpots(skill).map(({ name }) => name)).toEqual(Array(3).fill("RUBRIC is dated"));
  expect(skill.pickUp).toEqual([{ solver: "scripted", solves: 3, used: 1, rate: 1 / 3 }]);
  // Of 27 verdicts the judges pass 13 and 18, and differ on the 5 unsigned notes.
  expect(skill.agreement).toMatchObject({ verdicts: 27, rate: 22 / 27 });
  expect(skill.agreement?.kappa).toBeCloseTo(234 / 369);
  expect(spent).toMatchObject({ calls: requests.length, tokens: 120 * requests.length });
  expect(estimate.calls[0]).toBe(requests.length - 2 * 9);

  expect(asked("solve").filter(({ text }) => text.includes("RUBRIC"))).toEqual([]);
  const baseline = asked("solve").filter(({ text }) => !text.includes(DESCRIPTION));
  expect(baseline).toHaveLength(9);
  for (const { body } of baseline) expect(JSON.stringify(body)).not.toMatch(/skill|house-notes|\.agents|ZEBRA/i);
  expect(asked("judge")).toHaveLength(18);
  for (const { body } of asked("judge"))
    expect(JSON.stringify(body)).not.toMatch(/skill|house-notes|condition|unprompted/i);
  const notes = asked("judge").map((request) => dataOf(request).work.files);
  expect(notes).toContainEqual([{ path: "out.txt", change: "added", content: `topic 2\n${SKILL_SECRET}\n` }]);

  const imported = await previewImport(await localFiles([out]), {});
  expect(imported).toMatchObject({ accepted: 18, tasks: { accepted: 3 }, rejected: [], skills: ["house-notes"] });
  expect(imported.groups.find(({ judge }) => judge === "judge")?.delta).toBe(37.5);
  expect(readFileSync(path.join(out, "report.md"), "utf8")).toContain("Skill Delta +37.5");
});

test("stops at a budget shared by a folder of skills, and resumes without paying twice", async () => {
  const { run, requests, root, asked } = await localSetup();
  writeFiles(path.join(root, "skills/other-notes"), SKILL_FILES);
  const first = await run({ tasks: 1, concurrency: 1, maxTokens: 120 * 11 });
  expect(first).toMatchObject({ status: "over_budget", spent: { calls: 11 } });
  expect(first.skills.map(({ finished }) => finished)).toEqual([false, false]);
  expect((await run({ tasks: 1 })).status).toBe("done");
  expect([requests.length, asked("solve").length]).toEqual([30, 12]);
  expect((await run({ tasks: 1 })).spent.calls).toBe(30);
  expect(requests).toHaveLength(30);
});

test("a budget in money needs prices, and an endpoint that reports no usage cannot outrun one in tokens", async () => {
  const { run } = await localSetup({ propose: () => ({ json: { uses: ["Write a note"] }, usage: null }) });
  await expect(run({ maxUsd: 1 })).rejects.toThrow(/needs a price for "scripted"/);
  expect(await run({ maxTokens: 50, concurrency: 1 })).toMatchObject({
    status: "over_budget",
    spent: { calls: 1, guessedCalls: 1 },
  });
  const prices = ["scripted", "judge"].map((model) => ({ model, inputUsd: 10_000, outputUsd: 0 }));
  expect(await run({ maxUsd: 0.5, concurrency: 1 }, { prices })).toMatchObject({
    status: "over_budget",
    spent: { calls: 2 },
  });
});

test("validation drops what cannot run, is ambiguous or leaks, each with its reason", async () => {
  const changes = [
    {
      prompt: "Write a note, and see that the rubric closes properly at last.",
      instructionFollowing: [{ name: "The rubric closes properly", weight: 1 }],
    },
    { prompt: "Do the vague thing." },
    { goalCompletion: [{ name: "Parses", weight: 1, command: "if then (" }] },
    { prompt: "Use the house notes skill." },
    { files: [{ path: "../outside.txt", content: "" }] },
  ];
  const { run, asked } = await localSetup({
    task: (request) => ({ json: { ...draft(dataOf(request).number), ...changes[dataOf(request).number - 1] } }),
    review: ({ text }) =>
      text.includes("vague")
        ? { json: { reason: "Which thing?", runnable: true, ambiguous: true, leaksRubric: false } }
        : undefined,
  });
  const { skill } = await run({ tasks: 6 }, { guidance: "TICKET-7: notes are unsigned" });
  const reasons = [/leaks its rubric/, /is ambiguous: Which thing\?/, /not valid shell/, /names the skill/, /^$/];
  expect(skill.tasks.map((task) => task.reasons.join())).toEqual(
    reasons.map((reason) => expect.stringMatching(reason)),
  );
  expect(skill.faults).toEqual([expect.stringContaining("stays inside the workspace")]);
  expect(skill).toMatchObject({ delta: null, figures: { tasks: 1 } });
  expect(asked("propose").map((request) => dataOf(request).guidance)).toEqual(["TICKET-7: notes are unsigned"]);
});

test("says what the sandbox lacks, and goes on once it is allowed; a credential is stored nowhere", async () => {
  const setup =
    "mkdir -p ~/.local/bin && printf '#!/bin/sh\\necho stamped' > ~/.local/bin/stamp && chmod +x ~/.local/bin/stamp";
  const needs = [
    { category: "tools", name: "stamp", check: "stamp", setup },
    { category: "credentials", name: "NOTES_TOKEN" },
    { category: "databases", name: "notes", fixture: true },
    { category: "network", name: "wiki", essential: false },
  ];
  const { run, out, requests } = await localSetup({
    needs: () => ({ json: { needs } }),
    solve: (request) => (turnOf(request) === 0 ? bash("{ stamp; env; } | tee out.txt") : "Done."),
  });
  const stopped = await run({ tasks: 1 });
  expect(stopped.skill.stopped).toMatch(/stamp \(tools\).*--allow-setup.*--pass-env NOTES_TOKEN\.$/);
  expect(stopped.skill.trials).toEqual([]);
  const env = { NOTES_TOKEN: "hunter2-hunter2", UNASKED: "not-for-trials" };
  const { skill } = await run({ tasks: 1, allowSetup: true, passEnv: ["NOTES_TOKEN"] }, { env });
  expect(skill.environment?.needs.map(({ status }) => status)).toEqual(["setup", "present", "fixture", "missing"]);
  const steps = readdirSync(path.join(out, "steps")).map((name) => readFileSync(path.join(out, "steps", name), "utf8"));
  const everything = [...steps, ...requests.map(({ text }) => text)].join();
  expect(everything).toMatch(/stamped\\n.*NOTES_TOKEN=\[\*\*\*\]/s);
  expect(everything).not.toMatch(/hunter2|not-for-trials|scripted-key/);
});

test("backs off on 429 and 5xx; a judge's nonsense is an error, never a 0, and a resume judges it again", async () => {
  let isBroken = true;
  const statuses = [429, 503];
  const { run, asked } = await localSetup({
    solve: () => (statuses.length > 0 ? { status: statuses.pop(), headers: { "retry-after": "0" } } : undefined),
    judge: ({ text }) =>
      isBroken && text.includes("note 1") && text.includes(SKILL_SECRET)
        ? '{"verdicts": [{"criterion": 1, "evid'
        : undefined,
  });
  const { skill } = await run();
  expect(skill).toMatchObject({ figures: { tasks: 2, delta: 37.5 }, leftOut: { errors: 1, unpaired: 1 } });
  isBroken = false;
  expect((await run()).skill).toMatchObject({ delta: 37.5, leftOut: { errors: 0 } });
  expect(asked("solve")).toHaveLength(18 + 2);
});

test("a solver that runs out of turns or time scores what it earned", async () => {
  const { run } = await localSetup({
    solve: ({ text }) => bash(`cp topic.txt out.txt${text.includes(DESCRIPTION) ? "; sleep 60" : ""}`),
  });
  const { skill } = await run({ tasks: 1, maxTurns: 1, timeoutSeconds: 3 });
  expect(skill.solves.map(({ ended }) => ended).sort()).toEqual(["out_of_time", "out_of_turns"]);
  expect(skill.trials.map(({ goalCompletion, error }) => [goalCompletion, error])).toEqual([
    [100, null],
    [100, null],
  ]);
});

test("time that runs out while the provider refuses is an error, not a score", async () => {
  const { run } = await localSetup({
    solve: (request) => (turnOf(request) > 0 ? { status: 429, headers: { "retry-after": "120" } } : undefined),
  });
  expect((await run({ tasks: 1, timeoutSeconds: 1 })).skill).toMatchObject({ figures: null, leftOut: { errors: 2 } });
});

test("a refused key ends it at once, and no model means no result", async () => {
  const { run, requests } = await localSetup({ propose: () => ({ status: 401, text: "Bad key scripted-key" }) });
  const report = await run({ quorum: 1 });
  expect(report).toMatchObject({
    status: "failed",
    message: expect.stringMatching(/Bad key \[\*\*\*\].*SKILLGAUGE_MODEL_KEY/),
  });
  expect(requests).toHaveLength(1);
  await expect(run({}, { env: { SKILLGAUGE_MODEL_URL: undefined } })).rejects.toThrow(/hosted:.*local:/s);
});

test("imported tasks skip to validation", async () => {
  const { run, folder, asked } = await localSetup();
  const { skill } = await run({}, { suite: path.join(folder, "evals/evals.json") });
  expect([asked("propose").length, asked("task").length, asked("review").length]).toEqual([0, 0, 1]);
  expect(skill.trials).toHaveLength(2);
  expect(asked("solve").filter(({ text }) => text.includes("RUBRIC"))).toEqual([]);
});

test.each([{ hang: true }, { keepAlive: " ", whole: true }, { text: "Half", finishReason: "length" as const }])(
  "a solve whose second turn is %j is left out, and a resume pays only for what is left",
  async (fault) => {
    let isBroken = true;
    const { run, asked } = await localSetup({
      solve: (request) => (isBroken && turnOf(request) === 1 && request.text.includes(DESCRIPTION) ? fault : undefined),
    });
    const broken = await run({ tasks: 1, timeoutSeconds: 2 });
    expect(broken).toMatchObject({ brokenSteps: 1, skill: { figures: null, leftOut: { errors: 1 } } });
    expect(broken.message).toMatch(/Left out: 1 step.*(sent nothing for 2 s|was cut off)/);
    isBroken = false;
    expect((await run({ tasks: 1, timeoutSeconds: 2 })).skill.figures?.delta).toBe(37.5);
    expect(asked("solve")).toHaveLength(6 + 1);
  },
);

test("a stored turn is not reused once its commands print something else", async () => {
  const { run, asked } = await localSetup({ solve: (request) => (turnOf(request) < 2 ? bash("date +%N") : "Done.") });
  await run({ tasks: 1, quorum: 1, concurrency: 1, maxTokens: 120 * 6 });
  expect(asked("solve").map(turnOf)).toEqual([0, 1]);
  await run({ tasks: 1, quorum: 1, concurrency: 1 });
  expect(asked("solve").map(turnOf)).toEqual([0, 1, 1, 2, 0, 1, 2]);
});

test.each(["propose", "group", "review", "solve", "judge"])(
  "an outage at %s fails it, and drops nothing",
  async (role) => {
    let isDown = true;
    const { run, asked } = await localSetup({
      [role]: () => (isDown ? { status: 503, headers: { "retry-after": "0" } } : undefined),
    });
    expect(await run()).toMatchObject({ status: "failed", message: expect.stringContaining("answered 503") });
    isDown = false;
    expect(await run()).toMatchObject({ status: "done", brokenSteps: 0, skill: { delta: 37.5 } });
    expect(asked("task")).toHaveLength(3);
  },
);

test("a prompt that the provider cut is an error, and says so", async () => {
  const { run } = await localSetup({
    solve: (request) =>
      turnOf(request) === 0 ? bash("seq 5000") : { text: "Done.", usage: { input: 2048, output: 2 } },
  });
  expect((await run({ tasks: 1 })).skill).toMatchObject({
    figures: null,
    faults: [expect.stringContaining("The prompt was cut")],
  });
});

test("the proposed budget finishes the evaluation", async () => {
  const usage = { input: 90_000, output: 1000 };
  const { run } = await localSetup({
    solve: (request) => ({ ...(turnOf(request) ? { text: "Done." } : bash("true")), usage }),
  });
  const stopped = await run({ maxTokens: 200_000, concurrency: 1 });
  expect(stopped.status).toBe("over_budget");
  expect((await run(budgetToFinish(stopped))).status).toBe("done");
});

test("a solve that reads the skill by a glob has opened it, and one that lists it has not", async () => {
  const commands = {
    1: "head -2 .agents/skills/*/SKILL.md",
    2: "grep -r . .agents",
    3: "ls .agents/skills/*/SKILL.md",
  };
  const { run } = await localSetup({
    solve: (request) => (turnOf(request) === 0 ? bash(commands[/note (\d)/.exec(request.text)[1]]) : "Done."),
  });
  const told = (await run()).skill.solves.filter(({ condition }) => condition === "with_skill");
  expect(told.map(({ skillUsed }) => skillUsed)).toEqual([true, true, false]);
});

test("a provider's missing key is named before anything is called", async () => {
  const { run } = await localSetup();
  const env = { SKILLGAUGE_MODEL_URL: undefined, SKILLGAUGE_OPENAI_KEY: "unused", SKILLGAUGE_MODEL: "openai:m" };
  await expect(run({ judge: "google:m" }, { env: { ...env, SKILLGAUGE_OPENAI_URL: "not a url" } })).rejects.toThrow(
    '"google:m" needs a key: set SKILLGAUGE_GOOGLE_KEY.',
  );
});
