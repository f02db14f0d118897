import { randomUUID } from "node:crypto";

/** Stands wherever a real transcript would hold a user's words or code. */
export const PRIVATE = "private-words-7f3a";

export const jsonl = (events: object[]) => `${events.map((event) => JSON.stringify(event)).join("\n")}\n`;

function clock() {
  let now = Date.now() - 3_600_000;
  return () => {
    now += 1000;
    return new Date(now).toISOString();
  };
}

/** Writes a session as Claude Code saves it. Each request takes 1,110 tokens in, unless told, and gives 50. */
export class ClaudeSession {
  readonly events: Record<string, unknown>[] = [];
  readonly sessionId = randomUUID();
  promptId = "";
  private readonly tick = clock();

  private add(type: string, message: object, rest = {}) {
    const line = { type, uuid: randomUUID(), sessionId: this.sessionId, timestamp: this.tick(), cwd: `/${PRIVATE}` };
    this.events.push({ ...line, message, ...(type === "user" && { promptId: this.promptId }), ...rest });
    return this;
  }

  prompt(content = PRIVATE) {
    this.promptId = randomUUID();
    return this.add("user", { role: "user", content });
  }

  question(text: string) {
    return this.add(
      "attachment",
      {},
      { attachment: { type: "hook_additional_context", hookEvent: "Stop", content: [text] } },
    );
  }

  meta(text: string) {
    return this.add("user", { role: "user", content: [{ type: "text", text }] }, { isMeta: true });
  }

  answer(block: object = { type: "text", text: PRIVATE }, fresh = 10) {
    const usage = {
      input_tokens: fresh,
      cache_creation_input_tokens: 100,
      cache_read_input_tokens: 1000,
      output_tokens: 50,
    };
    const message = { id: `msg_${randomUUID()}`, role: "assistant", model: "sample-model", usage };
    this.add("assistant", { ...message, content: [{ type: "thinking", thinking: PRIVATE }] });
    return this.add("assistant", { ...message, content: [block] });
  }

  tool(name: string, input: object, content: unknown, isError = false) {
    const id = `toolu_${randomUUID()}`;
    this.answer({ type: "tool_use", id, name, input });
    return this.add("user", {
      role: "user",
      content: [{ type: "tool_result", tool_use_id: id, content, is_error: isError }],
    });
  }

  skill(skill: string) {
    return this.tool("Skill", { skill, args: PRIVATE }, `Launching skill: ${skill}`).meta(
      `Base directory for this skill: /${PRIVATE}/skills/${skill}\n\n${PRIVATE}`,
    );
  }

  toString() {
    return jsonl(this.events);
  }
}

/** Writes a session as Codex saves it. Each request takes 1,000 tokens in, 800 of them cached, and gives 40. */
export class CodexSession {
  readonly events: object[] = [];
  readonly sessionId = randomUUID();
  turnId = "";
  private requests = 0;
  private readonly tick = clock();

  constructor() {
    this.add("session_meta", { id: this.sessionId, cwd: `/${PRIVATE}` });
  }

  private add(type: string, payload: object) {
    this.events.push({ timestamp: this.tick(), type, payload });
    return this;
  }

  private counted() {
    const usage = (times: number) => ({
      input_tokens: 1000 * times,
      cached_input_tokens: 800 * times,
      output_tokens: 40 * times,
    });
    const count = {
      type: "token_count",
      info: { total_token_usage: usage(++this.requests), last_token_usage: usage(1) },
    };
    return this.add("event_msg", count).add("event_msg", count);
  }

  question(text: string) {
    return this.says(text);
  }

  says(text: string, role = "user") {
    return this.add("response_item", { type: "message", role, content: [{ type: "input_text", text }] });
  }

  prompt() {
    this.turnId = randomUUID();
    this.add("event_msg", { type: "task_started", turn_id: this.turnId });
    this.add("turn_context", { turn_id: this.turnId, model: "sample-model" });
    this.add("event_msg", { type: "token_count", info: null });
    return this.says(PRIVATE).add("event_msg", { type: "user_message", message: PRIVATE });
  }

  command(cmd: string, code = 0) {
    const id = randomUUID();
    this.add("response_item", {
      type: "function_call",
      name: "exec_command",
      arguments: JSON.stringify({ cmd }),
      call_id: id,
    });
    const output = `Process exited with code ${code}\nOutput:\nExit code: 9 ${PRIVATE}`;
    return this.counted().add("response_item", { type: "function_call_output", call_id: id, output });
  }

  /** As the default models call tools: from a script, whose output says nothing of how they ended. */
  script(item: { type: string; command?: string[] }) {
    const call_id = randomUUID();
    this.add("response_item", {
      type: "custom_tool_call",
      name: "exec",
      input: item.command?.join(" ") ?? PRIVATE,
      call_id,
    });
    this.add("event_msg", { type: "item_completed", item });
    return this.add("response_item", {
      type: "custom_tool_call_output",
      call_id,
      output: "Script completed",
    }).counted();
  }

  skill(skill: string) {
    return this.command(`sed -n '1,200p' /${PRIVATE}/.agents/skills/${skill}/SKILL.md`);
  }

  answer() {
    return this.says(PRIVATE, "assistant").counted();
  }

  toString() {
    return jsonl(this.events);
  }
}

/** What `codex exec --json` prints for a turn that reads a skill. */
export function codexExec(skill: string, opening = PRIVATE) {
  const command = `/bin/zsh -lc 'cat .agents/skills/${skill}/SKILL.md'`;
  return jsonl([
    { type: "thread.started", thread_id: "thread-1" },
    { type: "turn.started" },
    { type: "item.completed", item: { id: "item_0", type: "agent_message", text: opening } },
    { type: "item.completed", item: { id: "item_1", type: "command_execution", command, exit_code: 0 } },
    { type: "turn.completed", usage: { input_tokens: 5000, cached_input_tokens: 4000, output_tokens: 300 } },
  ]);
}
