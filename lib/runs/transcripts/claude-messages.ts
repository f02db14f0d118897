import { blocks, count, type Fields, fields, text, textOf, time } from "./event";
import { isOwnTool, noteOwnTool, type ToolCall } from "./own-tools";
import { shortName } from "./run-id";
import type { Activation, ModelRequest } from "./turn";
import { ASK_MARK, sumUsage, type Turn, type Usage } from "./turn";

const SKILL_TEXT = /^Base directory for this skill: ([^\r\n]+)/;
const ARGUMENTS = /\n\nARGUMENTS: [\s\S]*$/;
const NOT_A_COMMAND_FILE = /^(<local-command|<system-reminder|Caveat:|Stop hook feedback:)/;

/** Claude reports cached tokens beside its input figure. */
export function claudeUsage(usage: Fields): Usage {
  const cacheReadTokens = count(usage.cache_read_input_tokens);
  return {
    inputTokens: count(usage.input_tokens) + count(usage.cache_creation_input_tokens) + cacheReadTokens,
    outputTokens: count(usage.output_tokens),
    cacheReadTokens,
  };
}

/** The top-level figures leave out passes other than the model's own, such as an advisor's. */
function requestUsage(usage: Fields): Usage & Pick<ModelRequest, "passes"> {
  const passes = Array.isArray(usage.iterations) ? usage.iterations.map(fields) : [];
  if (passes.length < 2) return claudeUsage(usage);
  const others = passes.filter(({ type }) => type !== "message").map(claudeUsage);
  return { ...sumUsage([claudeUsage(usage), ...others]), passes: passes.map((pass) => claudeUsage(pass).inputTokens) };
}

/** Fills one turn from the messages that Claude Code's saved transcripts and its stream have in common. */
export class ClaudeMessages {
  private readonly places = new Map<string, number>();
  private readonly calls = new Map<unknown, ToolCall>();
  private command?: { skill: string; at?: number };
  /** Loaded by the Skill tool, which sends the text in a message of its own. */
  private readonly awaitingText: Activation[] = [];

  constructor(readonly turn: Turn) {}

  assistant(event: Fields, countsUsage = true): void {
    const message = fields(event.message);
    // Claude Code makes these up itself, to show an error or close an interrupted turn, perhaps days later.
    if (message.model === "<synthetic>") return;
    // A bundled skill has no text in the transcript; only the answer says that the command was a skill.
    if (this.command && shortName(text(event.attributionSkill) ?? "") === shortName(this.command.skill)) this.typed({});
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
      if (call) this.answered(call, block.content, block.is_error === true);
    }
    const said = textOf(content);
    if (said.includes(ASK_MARK)) this.turn.asked = true;
    if (said.startsWith("[Request interrupted by user")) this.turn.interrupted = true;
    const [opening, folder] = SKILL_TEXT.exec(said) ?? [];
    const isFirst = this.turn.requests.length === 0 && this.calls.size === 0;
    if (opening) {
      const loaded = { folder: folder?.trim(), text: said.slice(opening.length).replace(ARGUMENTS, "") };
      const name = loaded.folder?.split(/[\\/]/).findLast(Boolean) ?? "";
      const asked = this.awaitingText.findIndex(({ skill }) => shortName(skill) === shortName(name));
      if (!isFirst) Object.assign(this.awaitingText.splice(Math.max(asked, 0), 1)[0] ?? {}, loaded);
      else if (this.command || !event.isSidechain) this.typed(loaded, { skill: name, at: time(event.timestamp) });
      else
        this.turn.activations.push({ skill: name, from: 0, at: time(event.timestamp), invokedBy: "model", ...loaded });
    } else if (isFirst) {
      const skill = /<command-name>\/?([^<\s]+)<\/command-name>/.exec(said)?.[1];
      if (skill) this.command = { skill, at: time(event.timestamp) };
      // A command file has no folder. A command of Claude Code's own prints its output instead.
      else if (this.command && event.isMeta && !NOT_A_COMMAND_FILE.test(said))
        this.typed({ text: said.replace(ARGUMENTS, "") });
      else if (said.startsWith("<local-command-std")) this.command = undefined;
    }
  }

  /** Typed as a slash command, so there is no tool call. */
  private typed(loaded: Pick<Activation, "folder" | "text">, unnamed?: Pick<Activation, "skill" | "at">): void {
    const command = this.command ?? unnamed;
    if (command) this.turn.activations.push({ ...command, from: 0, invokedBy: "user", ...loaded });
    this.command = undefined;
  }

  /** A message's usage is repeated on each of its blocks, and only its output grows. */
  private request(event: Fields, message: Fields): number {
    const { requests } = this.turn;
    const key = `${message.id ?? event.uuid} ${event.requestId ?? event.request_id}`;
    const place = this.places.get(key) ?? requests.length;
    const usage = requestUsage(fields(message.usage));
    this.places.set(key, place);
    // Not a spread, which took a fifth of the time to read a transcript.
    if (usage.outputTokens >= (requests[place]?.outputTokens ?? 0))
      requests[place] = Object.assign(usage, {
        model: text(message.model),
        at: requests[place]?.at ?? time(event.timestamp),
      });
    return place;
  }

  private answered(call: ToolCall, reply: unknown, failed: boolean): void {
    const skill = text(call.input.skill ?? call.input.command)
      ?.trim()
      .replace(/^\//, "");
    if (call.name !== "Skill") {
      if (!failed) noteOwnTool(this.turn, call, reply);
    } else if (skill && failed) this.turn.failedLoads.push({ skill, at: call.at });
    else if (skill) {
      const activation: Activation = { skill, from: call.from, at: call.at, invokedBy: "model" };
      this.turn.activations.push(activation);
      this.awaitingText.push(activation);
    }
  }

  private lastsUntil(event: Fields): void {
    const at = time(event.timestamp);
    if (at && !this.turn.asked) this.turn.endedAt = Math.max(at, this.turn.endedAt ?? 0);
  }
}
