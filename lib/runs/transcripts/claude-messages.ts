import { blocks, count, type Fields, fields, text, textOf, time } from "./event";
import { isOwnTool, noteOwnTool, type ToolCall } from "./own-tools";
import { ASK_MARK, type Turn, type Usage } from "./turn";

const SKILL_TEXT = /^Base directory for this skill: ([^\r\n]+)/;

/** Claude reports cached tokens beside its input figure. */
export function claudeUsage(usage: Fields): Usage {
  const cacheReadTokens = count(usage.cache_read_input_tokens);
  return {
    inputTokens: count(usage.input_tokens) + count(usage.cache_creation_input_tokens) + cacheReadTokens,
    outputTokens: count(usage.output_tokens),
    cacheReadTokens,
  };
}

/** Fills one turn from the messages that Claude Code's saved transcripts and its stream have in common. */
export class ClaudeMessages {
  private readonly places = new Map<string, number>();
  private readonly calls = new Map<unknown, ToolCall>();
  private command?: string;

  constructor(readonly turn: Turn) {}

  assistant(event: Fields, countsUsage = true): void {
    const message = fields(event.message);
    // Claude Code makes these up itself, to show an error or close an interrupted turn, perhaps days later.
    if (message.model === "<synthetic>") return;
    const from = countsUsage && !this.turn.asked ? this.request(event, message) : this.turn.requests.length;
    for (const block of blocks(message.content)) {
      const name = text(block.name) ?? "";
      if (block.type === "tool_use" && (name === "Skill" || isOwnTool(name)))
        this.calls.set(block.id, { name, input: fields(block.input), from, at: time(event.timestamp) });
    }
    this.lastsUntil(event);
  }

  user(event: Fields): void {
    const { content } = fields(event.message);
    for (const block of blocks(content)) {
      if (block.type !== "tool_result") continue;
      this.lastsUntil(event);
      const call = this.calls.get(block.tool_use_id);
      if (call && block.is_error !== true) this.answered(call, block.content);
    }
    const said = textOf(content);
    if (said.includes(ASK_MARK)) this.turn.asked = true;
    const folder = SKILL_TEXT.exec(said)?.[1];
    if (!folder) this.command ??= /<command-name>\/?([^<\s]+)<\/command-name>/.exec(said)?.[1];
    else if (this.turn.requests.length === 0 && this.calls.size === 0) {
      // Typed as a slash command: no tool call, only the skill's text.
      const skill = this.command ?? folder.trim().split(/[\\/]/).findLast(Boolean) ?? "";
      this.turn.activations.push({ skill, from: 0, at: time(event.timestamp) });
      this.command = undefined;
    }
  }

  /** A message's usage is repeated on each of its blocks, and only its output grows. */
  private request(event: Fields, message: Fields): number {
    const { requests } = this.turn;
    const key = `${message.id ?? event.uuid} ${event.requestId ?? event.request_id}`;
    const place = this.places.get(key) ?? requests.length;
    const usage = claudeUsage(fields(message.usage));
    this.places.set(key, place);
    if (usage.outputTokens >= (requests[place]?.outputTokens ?? 0))
      requests[place] = { ...usage, model: text(message.model) };
    return place;
  }

  private answered(call: ToolCall, reply: unknown): void {
    const skill = text(call.input.skill ?? call.input.command)
      ?.trim()
      .replace(/^\//, "");
    if (call.name !== "Skill") noteOwnTool(this.turn, call, reply);
    else if (skill) this.turn.activations.push({ skill, from: call.from, at: call.at });
  }

  private lastsUntil(event: Fields): void {
    const at = time(event.timestamp);
    if (at && !this.turn.asked) this.turn.endedAt = Math.max(at, this.turn.endedAt ?? 0);
  }
}
