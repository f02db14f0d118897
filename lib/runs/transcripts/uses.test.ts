import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { UseGatherer } from "./gather-uses";
import { readFrom, readLastTurn } from "./read-part";
import { readTranscript } from "./read-transcript";
import { ClaudeSession, CodexSession, codexExec, jsonl } from "./testing/sessions";

async function gather(...files) {
  const gatherer = new UseGatherer();
  for (const file of files)
    gatherer.add(await readTranscript([Buffer.isBuffer(file) ? file : Buffer.from(String(file))]), null);
  return { runs: gatherer.uses().map(({ record }) => record), failed: gatherer.failedLoads.map(({ skill }) => skill) };
}
const runsIn = async (...files) => (await gather(...files)).runs;
const own = ({ inputTokens, outputTokens, inheritedTokens }) => inputTokens + outputTokens - inheritedTokens;
const typed = (session, name) => session.prompt(`<command-name>/${name}</command-name>`);

describe("Claude Code", () => {
  const subagentOf = (session) => {
    const subagent = Object.assign(new ClaudeSession(), { promptId: session.promptId });
    const lines = () =>
      jsonl(subagent.events.map((event) => ({ ...event, isSidechain: true, agentId: subagent.sessionId })));
    return Object.assign(subagent, { toString: lines });
  };

  test("the same work costs the same after 1,000 and after 90,000 tokens of conversation", async () => {
    const after = async (earlier) => {
      const session = new ClaudeSession().prompt().skill("called").answer(undefined, 410).answer(undefined, 710);
      typed(session, "typed")
        .meta(`Base directory for this skill: /skills/typed${"\n".repeat(400)}`)
        .answer()
        .answer(undefined, 210);
      return runsIn(
        String(session).replaceAll('"cache_read_input_tokens":1000', `"cache_read_input_tokens":${earlier}`),
      );
    };
    const [early, late] = [await after(1000), await after(90_000)];
    expect(early.map(own)).toEqual([400 + 700 + 3 * 50, 100 + 300 + 2 * 50]);
    expect(late.map(own)).toEqual(early.map(own));
    expect(late.map(({ invokedBy, inheritedTokens }) => [invokedBy, inheritedTokens])).toEqual([
      ["model", 3 * 90_110],
      ["user", 2 * 90_010],
    ]);
  });

  test("a subagent's tokens join the use that started it, and its own skills are uses too", async () => {
    const session = new ClaudeSession().prompt().skill("outer").answer();
    const forked = subagentOf(session).meta("Base directory for this skill: /skills/outer\n").answer().answer();
    expect(await runsIn(forked, session, forked)).toMatchObject([
      { skill: "outer", outputTokens: 4 * 50, inheritedTokens: 2 * 1110 },
    ]);
    const plain = new ClaudeSession().prompt().answer().answer();
    expect(await runsIn(plain, subagentOf(plain).meta("Go.").skill("inner").answer())).toMatchObject([
      { skill: "inner", outputTokens: 2 * 50 },
    ]);
  });

  test("a command file and a bundled skill are uses, and a command of the client's own is not", async () => {
    const session = typed(new ClaudeSession(), "from-file").meta("Do it.").answer();
    Object.assign(typed(session, "bundled").answer().events.at(-1), { attributionSkill: "bundled" });
    typed(session, "model").meta("<local-command-stdout>Set.</local-command-stdout>").meta("A reminder.").answer();
    expect((await runsIn(session)).map(({ skill, invokedBy }) => `${skill} ${invokedBy}`)).toEqual([
      "from-file user",
      "bundled user",
    ]);
  });

  test("an advisor's pass is added to its request", async () => {
    const session = new ClaudeSession().prompt().skill("advised").answer();
    const pass = (type, input_tokens, output_tokens) => ({ type, input_tokens, output_tokens });
    session.events.at(-1).message.usage.iterations = [pass("message", 1110, 50), pass("advisor_message", 7000, 300)];
    expect(await runsIn(session)).toMatchObject([
      { inputTokens: 2 * 1110 + 7000, outputTokens: 400, inheritedTokens: 3 * 1110 },
    ]);
  });

  test("an interruption and a failed load are kept, and neither is an outcome", async () => {
    const session = new ClaudeSession()
      .prompt()
      .tool("Skill", { skill: "gone" }, "Unknown", true)
      .skill("stopped")
      .meta("[Request interrupted by user]");
    expect(await gather(session)).toMatchObject({
      runs: [{ skill: "stopped", success: null, interrupted: true }],
      failed: ["gone"],
    });
  });

  test("work that goes on after a question to the user joins the use, up to its report", async () => {
    const session = new ClaudeSession().prompt().skill("curious").answer();
    const [{ id: execution }] = await runsIn(session);
    session
      .prompt()
      .answer()
      .tool("mcp__skillgauge__report_execution", { execution }, JSON.stringify({ execution }))
      .answer();
    expect(await runsIn(session)).toMatchObject([{ id: execution, outputTokens: 4 * 50 }]);
  });
});

describe("Codex", () => {
  const execution = "mcp-11111111-1111-4111-8111-111111111111";
  const reply = (rest) => ({ structuredContent: { execution, ...rest } });
  const read = (name, exit_code = 0) => ({
    type: "CommandExecution",
    command: ["sh", "-c", `cat .agents/skills/${name}/SKILL.md`],
    exit_code,
  });

  test("what a script ran is read from its items", async () => {
    const served = new CodexSession()
      .prompt()
      .script({ type: "McpToolCall", tool: "use_skill", result: reply({ skill: "acme/a" }) })
      .answer();
    expect(await runsIn(served)).toMatchObject([{ id: execution, skill: "acme/a", inputTokens: 2000 }]);
    const named = new CodexSession()
      .prompt()
      .script(read("b"))
      .script({ type: "McpToolCall", tool: "report_execution", arguments: { skill: "b" }, result: reply({}) });
    expect(await runsIn(named.answer())).toMatchObject([{ id: execution, skill: "b", inputTokens: 3000 }]);
    expect(await gather(new CodexSession().prompt().script(read("c", 1)).answer())).toEqual({
      runs: [],
      failed: ["c"],
    });
  });

  test("a resumed thread's running total is split into its turns", async () => {
    const resumed = codexExec("second", "Next.").replace("5000", "8000").replace("300", "500");
    expect(await runsIn(codexExec("first") + resumed)).toMatchObject([
      { inputTokens: 5000 },
      { inputTokens: 3000, outputTokens: 200 },
    ]);
  });

  test("a fork's copy of its original adds no run, even without turn ids", async () => {
    const original = String(new CodexSession().prompt().skill("once").answer()).replaceAll("turn_id", "other");
    const fork = original
      .replace(/"timestamp":"[^"]+"/g, `"timestamp":"${new Date().toISOString()}"`)
      .replace('"cwd"', '"forked_from_id":"x","cwd"');
    expect(await runsIn(fork, original)).toEqual(await runsIn(original));
    expect(await runsIn(original)).toHaveLength(1);
  });

  test("a Zstandard file is read, and a cut-off one is refused", async () => {
    const text = Buffer.from(String(new CodexSession().prompt().skill("packed").answer()));
    const block = Buffer.alloc(3);
    block.writeUIntLE((text.length << 3) | 1, 0, 3);
    const packed = Buffer.concat([Buffer.from("28b52ffd0050", "hex"), block, text]);
    expect(await runsIn(packed)).toEqual(await runsIn(text));
    await expect(runsIn(packed.subarray(0, -10))).rejects.toThrow("Zstandard data is damaged");
  });
});

test("a file can be read on from any turn, and its last turn without the rest", () => {
  const session = new ClaudeSession();
  for (let turn = 0; turn < 40; turn++) session.prompt("é".repeat(9000)).skill(`s${turn}`).answer();
  const file = path.join(mkdtempSync(path.join(tmpdir(), "skillgauge-test-")), "session.jsonl");
  writeFileSync(file, String(session));
  const whole = readFrom(file, 0);
  expect(readFrom(file, whole.offsets[37]).turns).toEqual(whole.turns.slice(37));
  const end = readLastTurn(file);
  expect([end.turns.at(-1), end.turns.length < 10]).toEqual([whole.turns[39], true]);
});
