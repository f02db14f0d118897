import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { skillsReadBy } from "./codex-skills";
import { readTranscript } from "./read-transcript";
import { ClaudeSession, CodexSession, codexExec, jsonl, PRIVATE } from "./testing/sessions";
import { ASK_MARK } from "./turn";
import { usesIn } from "./uses";

const read = (input) => readTranscript([Buffer.isBuffer(input) ? input : Buffer.from(String(input))]);
async function uses(input) {
  const transcript = await read(input);
  return (transcript ? usesIn(transcript.turns, transcript.agent) : undefined) ?? [];
}
const runs = async (input) => (await uses(input)).map(({ record }) => record);
const counts = async (input) => (await runs(input)).map((run) => [run.skill, run.inputTokens, run.outputTokens]);

describe("Claude Code's transcripts", () => {
  test("a use runs from its activation to the end of the turn, each message once, its outcome unknown", async () => {
    const session = new ClaudeSession().prompt().answer().skill("ship").answer().prompt().answer();
    const found = await runs(session);
    expect(found).toMatchObject([
      { skill: "ship", success: null, inputTokens: 2220, outputTokens: 100, durationMs: 4000 },
    ]);
    expect(JSON.stringify(found)).not.toContain(PRIVATE);
    expect((await read(session)).totals).toEqual({ inputTokens: 4440, outputTokens: 200, cacheReadTokens: 4000 });
  });

  test("skills share the requests made while both are active, and a second load is the same use", async () => {
    const session = new ClaudeSession().prompt().skill("a").skill("kit:b").skill("a").answer(undefined, 11);
    expect(await counts(session)).toEqual([
      ["a", 1110 + 1110 + 555 + 556, 150],
      ["kit:b", 555 + 555, 50],
    ]);
  });

  test("a slash command is a use; a built-in one and a skill that failed to load are not", async () => {
    const session = new ClaudeSession().prompt("<command-name>/kit:ship</command-name>");
    session.meta("Base directory for this skill: /x/ship\n\nText").answer();
    session.prompt("<command-name>/clear</command-name>").prompt().tool("Skill", { skill: "nope" }, "Unknown", true);
    expect(await counts(session)).toEqual([["kit:ship", 1110, 50]]);
  });

  test("answering the hook costs the skill nothing", async () => {
    const session = new ClaudeSession().prompt().skill("ship").answer();
    const before = await runs(session);
    expect(await runs(session.meta(`Stop hook feedback:\n${ASK_MARK}`).answer())).toEqual(before);
  });

  test("without prompt ids, a prompt starts a turn; a resumed session repeats its ids", async () => {
    const session = new ClaudeSession().prompt().skill("a").prompt().skill("a").answer();
    expect(await counts(jsonl(session.events.map(({ promptId, ...event }) => event)))).toEqual([
      ["a", 1110, 50],
      ["a", 2220, 100],
    ]);
    expect(await runs(String(session).replaceAll(session.sessionId, "resumed"))).toEqual(await runs(session));
  });

  test("a run of the MCP server's gains the counts, and is not logged again", async () => {
    const execution = "mcp-00000000-0000-4000-8000-000000000000";
    const reply = [{ type: "text", text: JSON.stringify({ execution, skill: "acme/ship", text: PRIVATE }) }];
    const served = new ClaudeSession().prompt().tool("mcp__skillgauge__use_skill", { skill: "ship" }, reply);
    expect(await uses(served)).toMatchObject([
      { reported: false, record: { id: execution, skill: "acme/ship", inputTokens: 1110 } },
    ]);
    const native = new ClaudeSession().prompt().skill("ship");
    native.tool("mcp__skillgauge__report_execution", { skill: "ship", success: true }, JSON.stringify({ execution }));
    expect(await uses(native)).toMatchObject([{ reported: true, record: { id: execution, source: undefined } }]);
    const byName = execution.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
    served.tool("mcp__skillgauge__report_execution", { skill: "ship" }, JSON.stringify({ execution: byName }));
    expect(await uses(served)).toMatchObject([{ reported: true, record: { id: byName } }]);
  });
});

test("Claude Code's stream takes its totals from the result line, once", async () => {
  const { events } = new ClaudeSession().prompt().skill("ship").answer();
  const stream = events.slice(1).map(({ sessionId, promptId, timestamp, ...event }) => ({ ...event, session_id: "s" }));
  const usage = {
    input_tokens: 20,
    cache_creation_input_tokens: 200,
    cache_read_input_tokens: 2000,
    output_tokens: 700,
  };
  const all = [...stream, { type: "result", session_id: "s", usage, total_cost_usd: 0.25 }];
  expect(await runs(jsonl(all))).toMatchObject([
    { inputTokens: 2220, outputTokens: 700, costUsd: 0.25, at: undefined },
  ]);
  expect(await runs(JSON.stringify(all))).toEqual(await runs(jsonl(all)));
});

describe("Codex", () => {
  test("a rollout counts cached tokens and repeated counts once", async () => {
    const session = new CodexSession().prompt().command("ls").skill("ship").answer();
    session.prompt().says("<skill>\n<name>tidy</name>\n<path>/x</path>\n</skill>").answer();
    session.prompt().command("cat .agents/skills/missing/SKILL.md", 1);
    expect(await counts(session)).toEqual([
      ["ship", 2000, 80],
      ["tidy", 1000, 40],
    ]);
  });

  test("exec: zeros are unknown, and a resumed thread's turn is another run", async () => {
    const [first] = await runs(codexExec("ship"));
    expect(first).toMatchObject({ skill: "ship", inputTokens: 5000, outputTokens: 300, agent: "codex" });
    expect((await runs(codexExec("ship", "Again")))[0].id).not.toBe(first.id);
    expect(await counts(codexExec("ship").replace(/[345]000?/g, "0"))).toEqual([["ship", undefined, undefined]]);
  });

  test.each([
    ["cat ~/.codex/skills/.system/plan/SKILL.md 2>/dev/null", ["plan"]],
    ["Get-Content -Raw 'C:\\u\\.codex\\plugins\\cache\\market\\kit\\1.0\\skills\\ship\\SKILL.md'", ["kit:ship"]],
    ["cat .agents/skills/a/SKILL.md .agents/skills/b/SKILL.md && echo done > log", ["a", "b"]],
    ["cat skills/draft/SKILL.md ./skills/draft/SKILL.md", []],
    ["cat > .agents/skills/a/SKILL.md", []],
    ["sed -i s/a/b/ .agents/skills/a/SKILL.md", []],
    ["git add .agents/skills/a/SKILL.md", []],
    ["cat .agents/skills/*/SKILL.md", []],
  ])("%s", (command, skills) => expect(skillsReadBy(command).map(({ skill }) => skill)).toEqual(skills));
});

test("OpenCode's cached tokens are added to its input", async () => {
  const line = (type, part) => ({
    type,
    timestamp: 1_780_000_000_000,
    sessionID: "s",
    part: { messageID: "m", ...part },
  });
  const stream = jsonl([
    line("step_start", {}),
    line("tool_use", { tool: "skill", state: { status: "completed", input: { name: "ship" } } }),
    line("step_finish", {
      cost: 0.5,
      tokens: { input: 80, output: 3, reasoning: 7, cache: { read: 7000, write: 20 } },
    }),
  ]);
  expect(await runs(stream)).toMatchObject([{ skill: "ship", inputTokens: 7100, outputTokens: 10, costUsd: 0.5 }]);
});

test("a cut-off line, unknown events, odd fields and other encodings cost nothing else", async () => {
  const text = String(new ClaudeSession().prompt().skill("ship").answer());
  const odd = jsonl([
    { type: "future" },
    { type: "assistant", message: 7 },
    { type: "user", promptId: "p", message: { content: [null] } },
  ]);
  const expected = await runs(text);
  expect(expected).toHaveLength(1);
  for (const variant of [
    `banner\n${text}${odd}{"type":"assi`,
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    gzipSync(text),
    text.replaceAll("\n", ",\n"),
    Buffer.from(`\uFEFF${text}`, "utf16le"),
  ])
    expect(await runs(variant)).toEqual(expected);
  expect((await read(`${text}{"type":"assi`)).unreadable).toEqual({ count: 1, lines: [8] });
  expect(await read(jsonl([{ skill: "a", success: true, type: "user", sessionId: "s" }]))).toBeNull();
});

test("cut anywhere, a transcript gives runs that the whole one only adds to", async () => {
  const steps = fc.array(fc.constantFrom("prompt", "answer", "a", "b", "c"), { maxLength: 12 });
  const property = fc.asyncProperty(
    fc.constantFrom(ClaudeSession, CodexSession),
    steps,
    fc.nat(),
    async (Session, moves, cut) => {
      const session = new Session().prompt();
      for (const move of moves) move.length > 1 ? session[move]() : session.skill(move);
      const text = String(session);
      const whole = await runs(text);
      for (const early of await runs(text.slice(0, cut % text.length))) {
        const later = whole.find(({ id }) => id === early.id);
        expect(later?.at).toBe(early.at);
        expect(later?.inputTokens ?? 0).toBeGreaterThanOrEqual(early.inputTokens ?? 0);
      }
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

test("an OpenCode session that starts with a typed skill gives that use its tokens", async () => {
  const lines = [
    { type: "prompt", messageID: "m1", skill: "notes" },
    { type: "step_start", part: { messageID: "m2" } },
    { type: "step_finish", part: { tokens: { input: 900, output: 20 } } },
  ].map((line) => JSON.stringify({ ...line, sessionID: "s", timestamp: 1_700_000_000_000 }));
  const { turns, agent } = await read(lines.join("\n"));
  expect(usesIn(turns, agent)).toMatchObject([{ record: { skill: "notes", invokedBy: "user", outputTokens: 20 } }]);
});

test("CR line ends, and a JSON array however it is laid out, give the same runs", async () => {
  const session = new ClaudeSession().prompt().skill("ship").answer();
  const [expected, lines] = [await runs(session), session.events.map((event) => JSON.stringify(event))];
  for (const variant of [
    lines.join("\r"),
    `[${lines.join(",\n")}]`,
    JSON.stringify(session.events, null, 2),
    JSON.stringify([...session.events, { image: "x".repeat(3 * 2 ** 20) }]),
    `[INFO] Starting\n${session}`,
  ]) {
    const pieces = variant.match(/.{1,65536}/gs).map((piece) => Buffer.from(piece));
    const { turns, agent, unreadable } = await readTranscript(pieces);
    expect(usesIn(turns, agent).map(({ record }) => record)).toEqual(expected);
    expect(unreadable.lines).toEqual(variant.startsWith("[INFO]") ? [1] : []);
  }
  expect((await read(`[\n${lines[0]},\n{"type": "assi`)).unreadable.lines).toEqual([3]);
  const split = [`${lines[0]}${" ".repeat(70_000)}\r`, "\n{"].map((piece) => Buffer.from(piece));
  expect((await readTranscript(split)).unreadable.lines).toEqual([2]);
  expect(await read(JSON.stringify([{ skill: "a", success: true }], null, 2))).toBeNull();
});
