import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BARE_PATH, localSetup, scratch } from "../testing/local";
import { draft } from "../testing/script";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";

/** A stand-in for both agents, which does every stage and opens no connection. */
const STAND_IN = `#!/usr/bin/env node
const fs = require("node:fs");
const args = process.argv.slice(2).join(" ");
const isCodex = args.startsWith("exec --json --skip-git-repo-check") && args.endsWith(" -");
if (!isCodex && !args.startsWith("-p --output-format stream-json --verbose")) process.exit(64);
if (process.env.AGENT_KEY !== "stand-in-key") { console.error("Not logged in"); process.exit(1); }
const prompt = fs.readFileSync(0, "utf8");
const skill = (isCodex ? ".agents" : ".claude") + "/skills/house-notes/SKILL.md";
const verdict = (criterion, passed) => ({ criterion, passed, evidence: "Seen." });
const replies = {
  "You infer": { uses: ["Write a note"] },
  "You work out": { needs: [] },
  "You write one": ${JSON.stringify(draft(1))},
  "You review": { reason: "Fine.", runnable: true, ambiguous: false, leaksRubric: false },
  "You judge": { verdicts: [verdict(1, true), verdict(2, prompt.includes("ZEBRA")), verdict(3, /skill/i.test(prompt))] },
};
const reply = Object.entries(replies).find(([opening]) => prompt.startsWith(opening))?.[1];
const has = !reply && fs.existsSync(skill);
if (!reply) fs.writeFileSync("out.txt", "topic " + (has ? fs.readFileSync(skill, "utf8").slice(-7) : ""));
const text = JSON.stringify(reply ?? "Done.");
const usage = { input_tokens: 10, cache_read_input_tokens: 90, cached_input_tokens: 5, output_tokens: 7 };
const events = isCodex
  ? [has && { type: "item.completed", item: { type: "command_execution", command: "cat " + skill } },
     { type: "item.completed", item: { type: "agent_message", text } }, { type: "turn.completed", usage }]
  : [{ type: "system", subtype: "init", model: "stand-in" },
     has && { type: "assistant", message: { usage, content: [{ type: "tool_use", id: "1", name: "Skill", input: { skill: "house-notes" } }] } },
     { type: "result", subtype: "success", result: text, usage, total_cost_usd: 0.25 }];
for (const event of events) if (event) console.log(JSON.stringify(event));
`;

function standIns(key: string) {
  const bin = scratch();
  for (const name of ["claude", "codex"]) writeFileSync(path.join(bin, name), STAND_IN, { mode: 0o755 });
  return { env: { PATH: `${bin}:${BARE_PATH}`, AGENT_KEY: key, SKILLGAUGE_MODEL_URL: undefined } };
}

const PRESETS = {
  solvers: ["claude-code", "codex:small"],
  judge: "codex",
  generator: "claude-code",
  tasks: 1,
  quorum: 1,
};
const ALLOWED = { ...PRESETS, allowNetwork: true, passEnv: ["AGENT_KEY"] };

test("presets generate, solve and judge with no endpoint, and count each token once", async () => {
  const { run, requests } = await localSetup();
  await expect(run(PRESETS, standIns("stand-in-key"))).rejects.toThrow(/--allow-network/);
  const { skill } = await run(ALLOWED, standIns("stand-in-key"));
  expect(skill.figures?.delta).toBe(37.5);
  expect(skill.trials.filter(({ condition }) => condition === "with_skill")).toMatchObject([
    { agent: "claude-code", model: "stand-in", inputTokens: 100, outputTokens: 7, costUsd: 0.25, skillUsed: true },
    { agent: "codex", model: "small", inputTokens: 10, outputTokens: 7, costUsd: null, skillUsed: true },
  ]);
  expect(requests).toEqual([]);
});

test("an agent that cannot sign in gives its reason and no result", async () => {
  const { run } = await localSetup();
  expect(await run(ALLOWED, standIns("wrong-key"))).toMatchObject({
    status: "failed",
    message: expect.stringContaining("Not logged in"),
  });
});

test("the user's own command solves; one that fails is scored, and one that cannot run is left out", async () => {
  const { run } = await localSetup();
  const command =
    "grep -q installed && grep -oh ZEBRA .agents/skills/*/SKILL.md > out.txt; cat topic.txt >> out.txt; exit 3";
  expect((await run({ command, tasks: 1 })).skill.figures?.delta).toBe(37.5);
  expect((await run({ command: "no-such-agent", tasks: 1 })).skill).toMatchObject({
    figures: null,
    leftOut: { errors: 2 },
  });
});

test("a provider's fault is an error; running out of turns is the solver's own", () => {
  expect(claudeCode.read([{ type: "result", subtype: "success", is_error: true, result: "Overloaded" }]).error).toBe(
    "Overloaded",
  );
  expect(claudeCode.read([{ type: "result", subtype: "error_max_turns", is_error: true }])).toMatchObject({
    error: null,
    ended: "out_of_turns",
  });
  expect(codex.read([{ type: "turn.failed", error: { message: "Quota" } }]).error).toBe("Quota");
  expect(codex.read([{ type: "turn.completed", usage: { input_tokens: 0, output_tokens: 0 } }]).inputTokens).toBeNull();
});
