import { existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import path from "node:path";
import { OTLPLogExporter as JsonExporter } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtobufExporter } from "@opentelemetry/exporter-logs-otlp-proto";
import { BatchLogRecordProcessor, LoggerProvider } from "@opentelemetry/sdk-logs";
import { expect, onTestFinished, test } from "vitest";
import { startScriptedModel } from "@/lib/model/testing/scripted-model";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { withoutFrontMatter } from "@/lib/runs/transcripts/loaded-text";
import { ClaudeSession, CodexSession, codexExec, jsonl, PRIVATE } from "@/lib/runs/transcripts/testing/sessions";
import { runCli } from "../support/server";
import { hasSharedData, sharedData } from "../support/shared-data";
import { agentIn, PATIENT, read, write } from "./played-agent";
import { agentServer, scratchHome } from "./support";

const world = agentServer();

/** Claude Code's events for one turn, through the real exporter, each in a batch of its own. */
async function sendTelemetry(Exporter, session, events: [string, object][]) {
  const headers = { authorization: `Bearer ${read(world.server.dataDir, "reporter.key").trim()}` };
  const exporter = new Exporter({ url: `${world.server.url}/api/otlp/v1/logs`, headers, compression: "gzip" });
  const provider = new LoggerProvider({ processors: [new BatchLogRecordProcessor({ exporter })] });
  const ids = {
    "session.id": session.sessionId,
    "prompt.id": session.promptId,
    "user.email": `${PRIVATE}@example.com`,
  };
  for (const [name, attributes] of events) {
    provider
      .getLogger("com.anthropic.claude_code.events")
      .emit({ body: `claude_code.${name}`, attributes: { "event.name": name, ...ids, ...attributes } });
    await provider.forceFlush();
  }
  await provider.shutdown();
}
const START = Date.now() - 60_000;
const second = (count: number) => ({ "event.timestamp": new Date(START + count * 1000).toISOString() });
const activated = (skill: string, at: number) => ["skill_activated", { "skill.name": skill, ...second(at) }];
const request = (at: number, input = 10) => [
  "api_request",
  {
    model: "sample-model",
    input_tokens: input,
    cache_read_tokens: "1000",
    cache_creation_tokens: 100,
    output_tokens: 50,
    cost_usd: 0.01,
    duration_ms: 900,
    ...second(at),
  },
];

test.each([
  ["claude", ClaudeSession, 100, 80],
  ["codex", CodexSession, 80, 84],
] as const)("from connect %s --ask after and a replayed turn to a score", async (name, Session, tokens, score) => {
  const home = scratchHome();
  expect((await world.server.cli(["connect", name, "--ask", "after"], { env: home })).code).toBe(0);
  const agent = agentIn(home, name);
  const session = new Session().prompt().answer();
  expect(await agent.stop(session)).toBeNull();
  const { decision, reason, hookSpecificOutput } = await agent.stop(session.prompt().skill(`loop-${name}`).answer());
  expect([decision, hookSpecificOutput?.additionalContext]).toEqual(
    name === "claude" ? [undefined, reason] : ["block", undefined],
  );
  expect(await agent.stop(session)).toBeNull();
  const { client, call } = await agent.mcp();
  const execution = /execution "([^"]+)"/.exec(reason)[1];
  expect(await call("report_execution", { execution, success: true, rating: 5 })).toEqual({ execution, success: true });
  await client.close();
  await expect
    .poll(() => world.runsOf(`loop-${name}`), PATIENT)
    .toMatchObject([{ rating: 5, duration_ms: expect.any(Number) }]);
  session.question(reason).answer();
  expect(await agent.stop(session, true)).toBeNull();

  // The same use, seen again in the grown transcript and by telemetry, which measures more.
  expect((await world.server.cli(["ingest", agent.transcript, "--json"], { env: home })).json()).toEqual({
    accepted: 0,
    updated: 0,
    duplicates: 1,
    rejected: [],
  });
  if (name === "claude")
    await sendTelemetry(ProtobufExporter, session, [request(1, 9000), activated("loop-claude", 2)]);
  expect(await world.runsOf(`loop-${name}`)).toMatchObject([
    { id: execution, cost_usd: name === "claude" ? 0.01 : null },
  ]);
  expect(await world.skill(`local/loop-${name}`)).toMatchObject({
    executionScore: score,
    executionSampleSize: 1,
    avgRating: 5,
    avgTokens: tokens,
  });
  expect(await world.everything()).not.toContain(PRIVATE);
});

test("connect keeps other settings, changes nothing twice, and can be undone", async () => {
  const home = scratchHome();
  const settings = {
    model: "m",
    permissions: { allow: ["Bash(ls)"] },
    hooks: { Stop: [{ hooks: [{ type: "command", command: "say done" }] }] },
  };
  const originals = {
    [path.join(home.CLAUDE_CONFIG_DIR, "settings.json")]: `${JSON.stringify(settings, null, 4)}\n`,
    [path.join(home.CODEX_HOME, "config.toml")]: '# mine\nmodel = "m"\n\n[mcp_servers.other]\ncommand = "x"\n',
    [path.join(home.CODEX_HOME, "AGENTS.md")]: "# Rules\n",
  };
  for (const [file, text] of Object.entries(originals)) write(file, text);
  const current = () => Object.fromEntries(Object.keys(originals).map((file) => [file, read(file)]));
  const key = await world.newKey();
  const env = { ...home, SKILLGAUGE_URL: world.server.url, SKILLGAUGE_KEY: key };
  const connect = (...args: string[]) => runCli(["connect", ...args], { env });

  const { stdout } = await connect("claude", "--dry-run");
  expect([stdout.includes("mcp__skillgauge__rate_skill"), stdout.includes(key)]).toEqual([true, false]);
  expect(current()).toEqual(originals);
  await Promise.all([connect("claude"), connect("codex", "--instruction")]);
  expect(read(home.CLAUDE_CONFIG_DIR, "settings.json")).toContain("say done");
  expect(read(home.CODEX_HOME, "AGENTS.md")).toContain("report_execution");
  expect(statSync(path.join(home.CODEX_HOME, "skillgauge", "connection.json")).mode & 0o077).toBe(0);
  for (const again of await Promise.all([connect("claude", "--json"), connect("codex", "--instruction", "--json")]))
    expect(again.json().changes).toEqual([]);
  await Promise.all([connect("claude", "--remove"), connect("codex", "--remove")]);
  expect(current()).toEqual(originals);
  expect(readdirSync(home.CLAUDE_CONFIG_DIR)).toEqual(["settings.json"]);

  const [managed] = (await connect("claude", "--managed", "--json")).json().files;
  expect(JSON.parse(managed.text).env).toEqual({
    SKILLGAUGE_URL: world.server.url,
    SKILLGAUGE_KEY: "YOUR_REPORTER_KEY",
  });
  expect((await runCli(["connect", "codex"], { env: { ...env, SKILLGAUGE_KEY: "wrong" } })).code).toBe(2);
  write(path.join(home.CODEX_HOME, "hooks.json"), '{\n"hooks": {');
  expect(await connect("codex")).toMatchObject({ code: 2, stderr: expect.stringContaining("hooks.json: line 2") });
  expect(existsSync(path.join(home.CODEX_HOME, "skillgauge"))).toBe(false);
});

test.each([
  ["json", JsonExporter],
  ["protobuf", ProtobufExporter],
])("telemetry in %s is joined across batches, in any order and however often sent", async (name, Exporter) => {
  const events = [
    request(9),
    request(1),
    request(3),
    activated(`otlp-${name}`, 4),
    request(9),
    ["user_prompt", { prompt: PRIVATE }],
  ];
  await sendTelemetry(Exporter, new ClaudeSession().prompt(), events);
  expect(await world.runsOf(`otlp-${name}`)).toMatchObject([
    { success: null, input_tokens: 2220, output_tokens: 100, cost_usd: 0.02, duration_ms: 5000 },
  ]);
  expect(await world.everything()).not.toContain(PRIVATE);
});

test("custom_skill makes no skill, and the reply says what to set", async () => {
  const headers = { authorization: `Bearer ${await world.newKey()}` };
  const post = (body: string, type: string) =>
    fetch(`${world.server.url}/api/otlp/v1/logs`, {
      method: "POST",
      body,
      headers: { ...headers, "content-type": type },
    });
  const given = { "event.name": "skill_activated", "skill.name": "custom_skill", "prompt.id": "p", ...second(0) };
  const attributes = Object.entries(given).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const reply = await post(
    JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords: [{ attributes }] }] }] }),
    "application/json",
  );
  expect((await reply.json()).partialSuccess.errorMessage).toContain("OTEL_LOG_TOOL_DETAILS=1");
  expect((await world.server.api("/skills/local/custom_skill")).status).toBe(404);
  expect(await (await fetch(`${world.server.url}/connect`, { headers })).text()).toContain(
    "arriving without skill names",
  );
  expect((await post("\n\x7f", "application/x-protobuf")).status).toBe(400);
  expect((await post("{}", "text/plain")).status).toBe(415);
});

test("ingest takes a folder, counts a grown transcript once, and --success settles it", async () => {
  const home = scratchHome();
  const ingest = (...args: string[]) => world.server.cli(["ingest", ...args, "--json"], { env: home });
  const session = new ClaudeSession().prompt().skill("grown");
  const file = write(path.join(home.HOME, "a", "session.jsonl"), session);
  write(path.join(home.HOME, "stream.jsonl"), codexExec("streamed"));
  const other = write(path.join(home.HOME, "other.json"), '{"theme": "dark"}');
  expect((await ingest(home.HOME, "--dry-run")).json().runs).toHaveLength(2);
  const first = await ingest(home.HOME, "--at", "2026-01-02T03:04:05Z");
  expect([first.json().accepted, first.stderr]).toEqual([
    2,
    expect.stringContaining("dated 2026-01-02T03:04:05.000Z, from --at"),
  ]);
  write(file, session.answer());
  expect((await ingest(home.HOME)).json()).toMatchObject({ accepted: 0, updated: 1, duplicates: 1 });
  expect((await world.skill("local/grown")).executionScore).toBeNull();
  expect((await ingest("--success", file)).json().updated).toBe(1);
  expect(await world.skill("local/grown")).toMatchObject({ executionSampleSize: 1, successRate: 1, avgTokens: 100 });
  expect((await ingest(file, "--success", "false")).code).toBe(1);
  expect(await ingest(other)).toMatchObject({ code: 2, stderr: expect.stringContaining("Codex's saved rollouts") });
});

test("sample transcripts give their known totals, and none of their text is stored", async () => {
  const home = scratchHome();
  const streamed = new ClaudeSession().prompt().skill("in-stream").answer().events.slice(1);
  const usage = {
    input_tokens: 20,
    cache_creation_input_tokens: 200,
    cache_read_input_tokens: 2000,
    output_tokens: 700,
  };
  const files = {
    saved: new ClaudeSession().prompt().answer().skill("in-saved").answer(undefined, 15),
    stream: jsonl(
      [...streamed, { type: "result", result: PRIVATE, usage }].map(({ sessionId, ...event }) => ({
        ...event,
        session_id: "s",
      })),
    ),
    rollout: new CodexSession().prompt().command("ls").skill("in-rollout").answer(),
    exec: codexExec("in-exec", `${PRIVATE} counted`),
    uncounted: codexExec("in-uncounted", `${PRIVATE} uncounted`).replace(/(?<=_tokens":)\d+/g, "0"),
  };
  for (const [name, text] of Object.entries(files)) write(path.join(home.HOME, `${name}.jsonl`), text);
  const { code, stderr } = await world.server.cli(["ingest", home.HOME], { env: home });
  expect(code).toBe(0);
  // A file's totals are of all its requests. A skill's start with the request that loads it.
  for (const [name, totals, input_tokens, output_tokens] of [
    ["saved", "in all 3,335 tokens in (3,000 read from cache), 150 out", 1110 + 1115, 50 + 50],
    ["stream", "in all 2,220 tokens in (2,000 read from cache), 700 out", 20 + 200 + 2000, 700],
    ["rollout", "in all 3,000 tokens in (2,400 read from cache), 120 out", 1000 + 1000, 40 + 40],
    ["exec", "in all 5,000 tokens in (4,000 read from cache), 300 out", 5000, 300],
    ["uncounted", "no token counts", null, null],
  ]) {
    expect(stderr).toContain(`${name}.jsonl: 1 skill use in 1 turn; ${totals}`);
    expect(await world.runsOf(`in-${name}`)).toMatchObject([{ input_tokens, output_tokens, success: null }]);
  }
  expect(await world.everything()).not.toContain(PRIVATE);
});

test.skipIf(!hasSharedData)("real transcripts give their known totals, and none of their text is stored", async () => {
  const { stderr } = await world.server.cli(["ingest", sharedData("formats/transcripts")], { env: scratchHome() });
  expect(stderr).toMatch(/ship\.jsonl: .*\(203,274 read from cache\), 1,315 out/);
  expect(await world.runsOf("ship")).toMatchObject([{ output_tokens: 1315, success: null }]);
  expect(await world.runsOf("tidy-commit")).toMatchObject([{ input_tokens: 39_446, output_tokens: 246 }]);
  expect(await world.runsOf("local-ai-use")).toMatchObject([{ input_tokens: null }]);
  expect(await world.everything()).not.toMatch(/fetchUser|\[removed\]|\/home\/user|Get-Content/);
});

test("ingest gives a version only where the loaded text proves it", async () => {
  const home = scratchHome();
  const folder = path.join(home.HOME, "skills", "proven");
  writeFiles(folder, goodSkill({ name: "proven" }));
  await world.server.cli(["import", folder, "--owner", "acme"]);
  const [{ digest }] = (await world.skill("acme/proven")).versions;
  const body = withoutFrontMatter(read(folder, "SKILL.md"));
  const loading = (text, from = folder) =>
    new ClaudeSession()
      .prompt()
      .tool("Skill", { skill: "proven" }, "Loaded")
      .meta(`Base directory for this skill: ${from}\n${text}\n\nARGUMENTS: now`)
      .answer();
  const ingest = (session, ...flags) =>
    world.server.cli(["ingest", write(path.join(home.HOME, "s.jsonl"), session), "--json", ...flags], { env: home });
  const seen = async (session) => (await ingest(session, "--dry-run")).json().runs[0].version;
  expect(await seen(loading(body)), "a script is newer than the use").toBeUndefined();
  utimesSync(path.join(folder, "scripts/summarise.py"), 1, 1);
  expect([await seen(loading(body)), await seen(loading(`${body}Edited.`))]).toEqual([digest, undefined]);
  await ingest(loading(body, "/another/machine/proven"));
  expect(await world.runsOf("proven")).toMatchObject([{ version: digest }]);
});

test("--judge reads only uses with no outcome, keeps to its budget, and pays for none twice", async () => {
  const home = scratchHome();
  const verdicts = { "judged-a": "pass", "judged-b": "fail", "judged-c": "cannot_tell" };
  const model = await startScriptedModel(({ body }) => ({
    json: { verdict: verdicts[JSON.parse(body.messages.at(-1).content).skill], reason: "A sample reason." },
    usage: { input: 600, output: 20 },
  }));
  onTestFinished(() => model.close());
  const session = new ClaudeSession().prompt().skill("judged-known").answer();
  const file = write(path.join(home.HOME, "s.jsonl"), session);
  const ingest = (flags, env = model.env) =>
    world.server.cli(["ingest", file, "--json", ...flags], { env: { ...home, ...env } });
  await ingest(["--success", "false"]);
  for (const skill of Object.keys(verdicts)) session.prompt().skill(skill).answer();
  write(file, session.prompt().skill("judged-stopped").meta("[Request interrupted by user]"));

  expect(await ingest(["--judge"], {})).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("SKILLGAUGE_MODEL_URL"),
  });
  expect((await ingest(["--judge", "--dry-run"])).json().judge.estimatedTokens).toBeGreaterThan(0);
  expect(model.requests).toEqual([]);
  expect((await ingest(["--judge", "--max-tokens", "1000"])).json().judge).toMatchObject({
    pass: 1,
    left: 2,
    tokens: 620,
  });
  expect((await ingest(["--judge"])).json().judge).toMatchObject({ pass: 0, fail: 1, cannotTell: 1, left: 0 });
  await ingest(["--judge"]);
  expect(model.requests.map(({ text }) => text.includes(PRIVATE))).toEqual([true, true, true]);
  const stored = await Promise.all(["known", "a", "b", "c", "stopped"].map((name) => world.runsOf(`judged-${name}`)));
  expect(stored.flat().map(({ success, decided_by }) => `${success} ${decided_by}`)).toEqual([
    "false user",
    "true judge",
    "false judge",
    "null judge",
    "null null",
  ]);
  expect(await world.everything()).not.toContain(PRIVATE);
  await world.skill("local/judged-a");
  const page = await fetch(`${world.server.url}/skills/local/judged-a`, {
    headers: { authorization: `Bearer ${await world.newKey()}` },
  });
  expect(await page.text()).toContain("Success, as a model judged");
});
