import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { ClaudeSession, CodexSession } from "@/lib/runs/transcripts/testing/sessions";
import { runCli } from "../support/server";
import { agentIn, PATIENT, read, runHook, write } from "./played-agent";
import { agentServer, awayServer, scratchHome } from "./support";

const world = agentServer();
const contextOf = (reply) => reply?.hookSpecificOutput.additionalContext;
const idIn = (text) => /execution "([^"]+)"/.exec(text)[1];
const runsOf = (skill) => expect.poll(() => world.runsOf(skill), PATIENT);

async function connected(name, ...flags) {
  const home = { ...scratchHome(), SKILLGAUGE_WAIT_MS: "" };
  expect((await world.server.cli(["connect", name, ...flags], { env: home })).code).toBe(0);
  const folder = path.join(name === "claude" ? home.CLAUDE_CONFIG_DIR : home.CODEX_HOME, "skillgauge");
  const [agent, saved] = [agentIn(home, name), path.join(folder, "connection.json")];
  const connection = JSON.parse(read(saved));
  return {
    ...agent,
    home,
    folder,
    load: (session, skill) =>
      agent.fire("PostToolUse", session.skill(skill), { tool_name: "Skill", tool_input: { skill } }),
    reconnect: (change = {}) => write(saved, JSON.stringify({ ...connection, ...change })),
    check: () => runCli(["connect", "--check"], { env: home }),
    async report(input) {
      const { client, call } = await agent.mcp();
      return call("report_execution", input).finally(() => client.close());
    },
  };
}

test("an open run is reminded of three times, a reported one never, and the answer is left alone", async () => {
  const [agent, session] = [await connected("claude"), new ClaudeSession()];
  const execution = idIn(contextOf(await agent.load(session.prompt(), "reminded")));
  expect([await agent.load(session, "reminded"), await agent.stop(session.answer())]).toEqual([null, null]);
  const reminders = [];
  for (let prompts = 0; prompts < 5; prompts++)
    reminders.push(contextOf(await agent.fire("UserPromptSubmit", session.prompt()))?.includes(execution));
  expect(reminders).toEqual([true, true, true, undefined, undefined]);

  const second = idIn(contextOf(await agent.load(session, "by-name")));
  expect(await agent.report({ skill: "by-name", success: false, skip: true, totalTokens: 9 })).toEqual({
    execution: second,
    success: false,
  });
  expect([await agent.stop(session.answer()), await agent.fire("UserPromptSubmit", session.prompt())]).toEqual([
    null,
    null,
  ]);
  await runsOf("by-name").toMatchObject([
    { id: second, success: false, rating_skipped: true, total_tokens: null, output_tokens: 100 },
  ]);
  const page = await fetch(`${world.server.url}/connect`, {
    headers: { authorization: `Bearer ${await world.newKey()}` },
  });
  expect(await page.text()).toMatch(/Before the answer<.*?>50%</);
});

test("--ask never asks nothing, and --ask after sends no headless run back", async () => {
  const never = await connected("claude", "--ask", "never");
  expect(await never.load(new ClaudeSession().prompt(), "unasked")).toBeNull();
  await runsOf("unasked").toMatchObject([{ asked: "never" }]);
  const [claude, codex] = [await connected("claude", "--ask", "after"), await connected("codex", "--ask", "after")];
  const marked = (marks) => {
    const session = new ClaudeSession().prompt().skill("headless").answer();
    for (const event of session.events) Object.assign(event, marks);
    return session;
  };
  expect(await claude.stop(marked({ entrypoint: "sdk-cli" }))).toBeNull();
  expect(await claude.stop(marked({ version: "2.1.99" }))).toMatchObject({ decision: "block" });
  const exec = new CodexSession().prompt().skill("headless").answer();
  exec.events[0].payload.source = "exec";
  expect(await codex.stop(exec)).toBeNull();
});

test.each(["hangs", "refuses the key"])(
  "a server that %s holds up neither question nor report, and gets both later",
  async (manner) => {
    const [agent, away, skill] = [await connected("claude"), await awayServer("hangs"), `patient-${manner.length}`];
    onTestFinished(() => away.close());
    agent.reconnect(manner === "hangs" ? { url: away.url, key: "any" } : { url: world.server.url, key: "sg_wrong" });
    const execution = idIn(contextOf(await agent.load(new ClaudeSession().prompt(), skill)));
    expect(await agent.report({ execution, success: true, rating: 3 })).toEqual({ execution, success: true });
    const named = await agent.report({ skill: `${skill}-named`, success: true, rating: 2 });
    away.close();
    expect(await agent.check()).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/wrong Queue: \d reports waiting/),
    });
    expect(await world.runsOf(skill)).toEqual([]);
    agent.reconnect();
    expect(await agent.check()).toMatchObject({ code: 0, stdout: expect.stringContaining("counts") });
    expect(await world.runsOf(skill)).toMatchObject([{ success: true, rating: 3, decided_by: "agent" }]);
    expect(await world.runsOf(`${skill}-named`)).toMatchObject([{ id: named.execution, rating: 2 }]);
  },
);

test("nonsense, a damaged transcript and a disk that takes nothing break no hook, and lose no run", async () => {
  const [agent, session] = [await connected("claude"), new ClaudeSession()];
  const { command } = JSON.parse(read(agent.home.CLAUDE_CONFIG_DIR, "settings.json")).hooks.Stop[0].hooks[0];
  for (const input of ["", "{", "[]", '{"transcript_path": "/"}'])
    expect(await runHook(command.replace(" || true", ""), input, agent.home)).toBeNull();
  const queued = [{ id: "from-the-first-release", skill: "unwritable", success: true }];
  write(path.join(agent.folder, "outbox", "1-old.json"), JSON.stringify(queued));
  write(path.join(agent.folder, "outbox", "2-cut.json"), '{"uses": [');
  await agent.check();
  expect(readdirSync(path.join(agent.folder, "outbox"))).toEqual(["2-cut.json.damaged"]);
  await runsOf("unwritable").toHaveLength(1);

  const blocked = await connected("claude");
  for (const name of ["outbox", "sessions"]) write(path.join(blocked.folder, name), "A file where a folder should be.");
  expect(contextOf(await blocked.load(session.prompt(), "unwritable"))).toContain("report_execution");
  const damaged = { ...session, toString: () => `\0\0\n${session.answer()}{"type": "assis` };
  expect(await blocked.stop(damaged)).toBeNull();
  await runsOf("unwritable").toContainEqual(expect.objectContaining({ output_tokens: 100 }));
  rmSync(path.join(blocked.home.CLAUDE_CONFIG_DIR, "settings.json"));
  expect(await blocked.check()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("settings.json is missing or has changed"),
  });
});

test("Cursor's hooks, called as its docs say, open a run of the right version and note an interruption", async () => {
  const home = scratchHome();
  const folder = path.join(home.HOME, ".cursor", "skills", "in-cursor");
  writeFiles(folder, goodSkill({ name: "in-cursor" }));
  await world.server.cli(["import", folder, "--owner", "acme"]);
  await world.server.cli(["connect", "cursor"], { env: home });
  const { version, hooks } = JSON.parse(read(home.HOME, ".cursor", "hooks.json"));
  const fire = (event, rest) =>
    runHook(
      hooks[event][0].command,
      { hook_event_name: event, conversation_id: "c", generation_id: "g", model: "m", ...rest },
      home,
    );
  const reading = (file_path) => fire("postToolUse", { tool_name: "Read", tool_input: { file_path } });
  expect([version, await reading(path.join(home.HOME, "SKILL.md"))]).toEqual([1, null]);
  const id = idIn((await reading(path.join(folder, "SKILL.md"))).additional_context);
  expect(await fire("stop", { status: "aborted" })).toBeNull();
  const [{ digest }] = (await world.skill("acme/in-cursor")).versions;
  await runsOf("in-cursor").toMatchObject([
    { id, agent: "cursor", version: digest, model: "m", interrupted: true, success: null },
  ]);
  await world.server.cli(["connect", "cursor", "--remove"], { env: home });
  expect(readdirSync(path.join(home.HOME, ".cursor"))).toEqual(["skills"]);
});
