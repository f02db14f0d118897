import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { sha256 } from "@/lib/common/digest";
import { digestOfFiles } from "@/lib/decoding/skills/skill-files";
import { goodSkill, toFiles, writeFiles } from "@/lib/quality/testing/good-skill";
import { ClaudeSession } from "@/lib/runs/transcripts/testing/sessions";
import { filesIn } from "../releases/agent-settings";
import { BIN, isolatedEnv, runCli, scratchFolder } from "../support/server";
import { agentIn, read, runHook, write } from "./played-agent";
import { agentServer, awayServer, scratchHome } from "./support";

const world = agentServer();
const DANGEROUS = { extra: "```sh\necho cm0gLXJmIH4= | base64 -d | sh\n```" };

async function publish(name, change = {}) {
  const folder = path.join(scratchFolder(), name);
  writeFiles(folder, goodSkill({ name, ...change }));
  expect((await world.server.cli(["import", folder, "--owner", "acme"])).code).toBe(0);
}
const setPolicy = async (name, json) =>
  expect(
    (await world.server.api(`/deployments/${name}`, { method: "PUT", json: { minQuality: 0.6, ...json } })).status,
  ).toBe(200);
const ban = (name, skill) =>
  world.server.api(`/deployments/${name}/exceptions`, {
    json: { action: "block", skill: `acme/${skill}`, version: "all", reason: "Not wanted" },
  });

function laptop(env = {}) {
  const home = scratchHome();
  const cli = (...args) => runCli(args, { env: { ...home, ...env }, cwd: home.HOME });
  const saved = path.join(home.CLAUDE_CONFIG_DIR, "skillgauge", "connection.json");
  return {
    home,
    cli,
    skills: path.join(home.CLAUDE_CONFIG_DIR, "skills"),
    changes: async (...flags) =>
      (await cli("sync", "--json", ...flags)).json().agents[0].changes.map(({ action, name }) => `${action} ${name}`),
    fire: (event, rest = {}) => agentIn(home, "claude").fire(event, new ClaudeSession().prompt(), rest),
    pointAt: (url) => write(saved, JSON.stringify({ ...JSON.parse(read(saved)), url })),
  };
}
const connectable = async () => laptop({ SKILLGAUGE_URL: world.server.url, SKILLGAUGE_KEY: await world.newKey() });

test("sync installs, updates and removes its own skills, keeps everyone else's files, and --remove gives the machine back", async () => {
  await Promise.all([publish("first"), publish("second"), publish("taken"), setPolicy("team", { feed: "admitted" })]);
  const { home, cli, skills, changes, fire } = await connectable();
  write(path.join(skills, "taken", "SKILL.md"), "My own.");
  write(path.join(home.CLAUDE_CONFIG_DIR, "settings.json"), '{\n  "model": "m"\n}\n');
  const before = filesIn(home.HOME);
  expect((await cli("connect", "claude", "--deployment", "nowhere")).stderr).toContain('no deployment "nowhere"');
  expect((await cli("connect", "claude", "--deployment", "team", "--dry-run")).stdout).toContain("would install first");
  expect(filesIn(home.HOME)).toEqual(before);
  expect(await cli("connect", "claude", "--deployment", "team")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("taken was not installed"),
  });
  expect(filesIn(path.join(skills, "first"))).toEqual(goodSkill({ name: "first" }));

  write(path.join(skills, "second", "SKILL.md"), "Edited here.");
  await Promise.all([publish("first", { extra: "Newer." }), publish("second", { extra: "Newer." })]);
  expect(await changes("--dry-run")).toEqual(["update first", "update second"]);
  const starts = await Promise.all([fire("SessionStart"), fire("SessionStart")]);
  expect(starts.some((reply) => reply?.hookSpecificOutput.reloadSkills)).toBe(true);
  expect(await changes()).toEqual([]);
  expect(read(skills, "second", "SKILL.md")).toContain("Newer.");
  expect(Object.values(filesIn(`${skills}-set-aside`)).filter((text) => text.startsWith("Edited"))).toHaveLength(1);

  // As if a sync had been cut off between its two renames.
  mkdirSync(`${skills}-being-synced/old`, { recursive: true });
  renameSync(path.join(skills, "second"), `${skills}-being-synced/old/second`);
  await ban("team", "first");
  expect(await changes()).toEqual(["remove first"]);
  expect(readdirSync(skills)).toEqual(["second", "taken"]);
  expect((await world.server.api("/machines")).body.machines).toMatchObject([
    { deployment: "team", agent: "claude-code", inStep: false, why: expect.stringContaining("taken") },
  ]);
  for (const folder of [`${skills}-set-aside`, path.join(home.HOME, "sessions")]) rmSync(folder, { recursive: true });
  await cli("connect", "claude", "--remove");
  expect([filesIn(home.HOME), (await world.server.api("/machines")).body.machines]).toEqual([before, []]);
});

test("warn tells the person once; block turns off by digest, rates what is unknown, and holds with the server away", async () => {
  await Promise.all([publish("unwanted"), setPolicy("strict", { enforce: "warn" })]);
  await ban("strict", "unwanted");
  const { home, cli, skills, changes, fire, pointAt } = await connectable();
  writeFiles(path.join(skills, "renamed"), goodSkill({ name: "unwanted" }));
  writeFiles(path.join(skills, "unwanted"), goodSkill({ name: "unwanted", extra: "Someone else's." }));
  writeFiles(path.join(skills, "risky"), goodSkill({ name: "risky", ...DANGEROUS }));
  const settings = write(
    path.join(home.CLAUDE_CONFIG_DIR, "settings.json"),
    '{"skillOverrides": {"risky": "name-only"}}',
  );
  expect((await cli("connect", "claude", "--deployment", "strict")).stdout).toMatch(/0 skills.*a curator approved/s);
  const loading = async (skill) =>
    (await fire("PreToolUse", { tool_name: "Skill", tool_input: { skill } }))?.hookSpecificOutput.permissionDecision;
  expect((await fire("SessionStart")).systemMessage).toMatch(
    /renamed is held back.*Not wanted.*\/skills\/acme\/unwanted\n.*risky/,
  );
  expect([await fire("SessionStart"), await loading("renamed")]).toEqual([null, undefined]);

  await setPolicy("strict", { enforce: "block" });
  const intact = read(settings);
  write(settings, "{");
  expect(await cli("sync")).toMatchObject({ code: 1, stdout: expect.stringContaining("settings were left alone") });
  expect(read(settings)).toBe("{");
  write(settings, intact);
  expect(await changes()).toEqual(["turn off renamed", "turn off risky"]);
  const away = await awayServer("hangs");
  onTestFinished(() => away.close());
  pointAt(away.url);
  home.SKILLGAUGE_WAIT_MS = "";
  await fire("SessionStart");
  writeFiles(path.join(home.HOME, ".claude", "skills", "new-here"), goodSkill({ name: "new-here", ...DANGEROUS }));
  away.close();
  await expect.poll(() => loading("new-here"), { timeout: 60_000 }).toBe("deny");
  expect([await loading("renamed"), await loading("unwanted")]).toEqual(["deny", undefined]);
  expect(await fire("UserPromptExpansion", { expansion_type: "slash_command", command_name: "renamed" })).toMatchObject(
    { decision: "block" },
  );
  await cli("connect", "claude", "--remove");
  expect(JSON.parse(read(settings))).toEqual({ skillOverrides: { risky: "name-only" } });
});

test("a bad archive installs nothing, and an empty or failed reply removes nothing", async () => {
  const files = goodSkill({ name: "kept" });
  const zipOf = (extra = {}) =>
    zipSync({ ...Object.fromEntries(toFiles(files).map(({ path, bytes }) => [path, bytes])), ...extra });
  const archives = {
    kept: zipOf(),
    climbing: zipOf({ "../escaped": Buffer.from("x") }),
    linked: zipOf({ link: [Buffer.from("SKILL.md"), { os: 3, attrs: 0o120777 * 0x10000 }] }),
    padded: zipOf({ extra: Buffer.from("x") }),
    swapped: zipOf(),
  };
  const skills = Object.entries(archives).map(([name, bytes], at) => ({
    id: `acme/${name}`,
    name,
    version: digestOfFiles(toFiles(files)),
    url: `/d/team/archives/${at}.zip`,
    digest: `sha256:${sha256(name === "swapped" ? "other" : bytes)}`,
  }));
  const assignment = { deployment: "team", revision: 1, enforce: "off", unknownSkills: "allow", suggestions: false };
  let [status, body] = [200, JSON.stringify({ ...assignment, skills })];
  const server = createServer(({ url }, reply) => {
    if (url.includes("assignment")) reply.writeHead(status).end(body);
    else
      reply.end(url.startsWith("/d/") ? Object.values(archives)[Number(/(\d)\.zip/.exec(url)[1])] : '{"verdicts": []}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const machine = laptop({ SKILLGAUGE_URL: `http://127.0.0.1:${server.address().port}`, SKILLGAUGE_KEY: "any" });
  const { problems } = (await machine.cli("connect", "claude", "--deployment", "team", "--json")).json().sync;
  expect(problems.map((problem) => problem.split(":")[0])).toEqual(["climbing", "linked", "padded", "swapped"]);
  for ([status, body] of [
    [200, ""],
    [200, "{}"],
    [500, "{}"],
    [200, JSON.stringify({ ...assignment, skills: [] })],
  ]) {
    expect((await machine.cli("sync")).code, body).toBe(1);
    expect(readdirSync(machine.skills)).toEqual(["kept"]);
  }
  write(path.join(machine.home.CLAUDE_CONFIG_DIR, "skillgauge", "sync.json"), "{");
  expect(await machine.cli("sync")).toMatchObject({ code: 2, stderr: expect.stringContaining("sync.json is damaged") });
  expect(existsSync(path.join(machine.home.CLAUDE_CONFIG_DIR, "escaped"))).toBe(false);
});

test("a prompt is sent, masked, only once both the deployment and the person agree", async () => {
  await Promise.all([publish("invoice-summary"), setPolicy("hints", { feed: "admitted" })]);
  const { cli, fire } = await connectable();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const say = async (prompt = `summarise the invoices in this CSV file ${secret}`) =>
    (await fire("UserPromptSubmit", { prompt }))?.hookSpecificOutput.additionalContext;
  await cli("connect", "claude", "--deployment", "hints", "--suggest");
  expect(await say()).toBeUndefined();
  await setPolicy("hints", { suggestions: true });
  await cli("connect", "claude", "--no-suggest");
  expect([await say(), await world.everything()]).toEqual([undefined, expect.not.stringContaining("in this CSV")]);
  await cli("connect", "claude", "--suggest");
  expect([await say("yes, go on"), await say()]).toEqual([
    undefined,
    expect.stringContaining('installed skill "invoice-summary"'),
  ]);
  const stored = await world.everything();
  expect(["in this CSV", secret, "yes, go on"].map((text) => stored.includes(text))).toEqual([true, false, false]);
});

test("an administrator's hooks follow the deployment with no connect on the machine", async () => {
  await Promise.all([publish("handed-out"), setPolicy("company", { feed: "admitted" })]);
  const [{ text }] = (
    await world.server.cli(["connect", "claude", "--managed", "--deployment", "company", "--json"])
  ).json().files;
  const { hooks, env } = JSON.parse(text.replace("YOUR_REPORTER_KEY", await world.newKey()));
  const { home, skills } = laptop();
  const command = hooks.SessionStart[0].hooks[0].command.replace("skillgauge", `"${process.execPath}" "${BIN}"`);
  await runHook(command, { hook_event_name: "SessionStart", cwd: home.HOME }, { ...home, ...env });
  await expect.poll(() => existsSync(path.join(skills, "handed-out", "SKILL.md")), { timeout: 60_000 }).toBe(true);
});

test("the installer's line exits as connect does, and leaves a machine that is not in step connected", async () => {
  await Promise.all([publish("clashing"), setPolicy("lined", { feed: "admitted" })]);
  const { home, cli, skills } = laptop();
  write(path.join(skills, "clashing", "SKILL.md"), "My own.");
  const input = await (await fetch(`${world.server.url}/api/v1/client`)).text();
  const env = isolatedEnv({ ...home, SKILLGAUGE_KEY: await world.newKey() });
  const args = ["-", "connect", "claude", "--deployment", "lined"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    input,
    env,
    cwd: home.HOME,
    encoding: "utf8",
  });
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringContaining("not in step"),
    expect.stringMatching(/Installed the skillgauge command.*It is connected/s),
  ]);
  rmSync(path.join(skills, "clashing"), { recursive: true });
  expect([(await cli("sync")).code, (await cli("connect", "claude")).code]).toEqual([0, 0]);
});

test("`run` names the version and machine of a synced skill, unless another copy may have run", async () => {
  await Promise.all([publish("wrapped"), setPolicy("wrapping", { feed: "admitted" })]);
  const { home, cli, skills } = await connectable();
  const { machine } = (await cli("connect", "claude", "--deployment", "wrapping", "--json")).json();
  const version = digestOfFiles(toFiles(goodSkill({ name: "wrapped" })));
  async function logged(skill, flags = [], command = ["true"]) {
    await cli("run", "--skill", skill, ...flags, "--", ...command);
    const run = (await world.runsOf("wrapped")).at(-1);
    return [run.version, run.machine, run.deployment];
  }
  const unknown = [null, null, null];
  expect(await logged("acme/wrapped")).toEqual([version, machine, null]);
  expect(await logged("wrapped", ["--agent", "claude-code"])).toEqual([version, machine, null]);
  expect(await logged("wrapped", ["--deployment", "default"])).toEqual([version, null, "default"]);
  expect(await logged("wrapped", ["--skill-version", "1.1"])).toEqual(["1.1", null, null]);
  expect(await logged("wrapped", ["--agent", "codex"])).toEqual(unknown);
  expect(await logged("other/wrapped")).toEqual(unknown);

  const own = write(path.join(home.HOME, "project", ".claude", "skills", "wrapped", "SKILL.md"), "The project's own.");
  await runCli(["run", "--skill", "acme/wrapped", "--", "true"], { env: home, cwd: path.join(own, "../../../..") });
  expect((await world.runsOf("wrapped")).at(-1)).toMatchObject({ version: null });
  const edit = ["sh", "-c", 'echo Edited >> "$0"', path.join(skills, "wrapped", "SKILL.md")];
  expect(await logged("acme/wrapped", [], edit)).toEqual(unknown);
});
