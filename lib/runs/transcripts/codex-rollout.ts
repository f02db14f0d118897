import { codexUsage, skillsReadBy } from "./codex-skills";
import { type Fields, fields, parsed, type TurnReader, text, textOf, time } from "./event";
import { isOwnTool, noteOwnTool, type ToolCall } from "./own-tools";
import { ASK_MARK, newTurn, sumUsage, type Turn, type Usage } from "./turn";

const INJECTED_SKILL = /^<skill>\s*<name>([^<]+)<\/name>/gm;
const FAILED = /^(Process exited with code|Exit code:) [1-9]|"exit_code":\s*[1-9]/m;

function commandOf(item: Fields): string {
  const input = fields(parsed(item.arguments) ?? item.action);
  return [input.cmd ?? input.command ?? item.input].flat().filter(text).join(" ");
}

/** A session as Codex saves it, under `sessions/` in its folder. */
export class CodexRollout implements TurnReader {
  readonly turns: Turn[] = [];
  private readonly calls = new Map<unknown, ToolCall & { skills: string[] }>();
  private hasTurnIds = false;
  private model?: string;
  private total = sumUsage([]);

  read(event: Fields): void {
    const payload = fields(event.payload);
    const at = time(event.timestamp);
    if (event.type === "turn_context") this.model = text(payload.model) ?? this.model;
    const kind = event.type === "event_msg" ? payload.type : event.type;
    if (kind === "task_started" || kind === "turn_started" || kind === "turn_context")
      this.begin(text(payload.turn_id));
    else if (kind === "user_message" && !this.hasTurnIds) this.turns.push(newTurn(`codex ${event.timestamp}`));
    const turn = this.turns.at(-1);
    if (!turn) return;
    if (kind === "token_count") this.count(turn, fields(payload.info));
    else if (kind === "response_item") this.item(turn, payload, at);
  }

  private begin(id: string | undefined): void {
    if (!id || id === this.turns.at(-1)?.id) return;
    this.hasTurnIds = true;
    this.turns.push(newTurn(id));
  }

  /** The same count is written again whenever rate limits change, so a request is a change in the running total. */
  private count(turn: Turn, info: Fields): void {
    const [before, total] = [this.total, codexUsage(fields(info.total_token_usage))];
    if (info.total_token_usage) {
      if (total.inputTokens === before.inputTokens && total.outputTokens === before.outputTokens) return;
      this.total = total;
    } else if (!info.last_token_usage) return;
    const grown = (field: keyof Usage): number => Math.max(0, total[field] - before[field]);
    const usage = info.last_token_usage
      ? codexUsage(fields(info.last_token_usage))
      : {
          inputTokens: grown("inputTokens"),
          outputTokens: grown("outputTokens"),
          cacheReadTokens: grown("cacheReadTokens"),
        };
    if (!turn.asked) turn.requests.push({ ...usage, model: this.model });
  }

  private item(turn: Turn, item: Fields, at: number | undefined): void {
    const [type, from] = [text(item.type) ?? "", turn.requests.length];
    if (type === "message" && item.role !== "assistant") {
      const said = textOf(item.content);
      if (said.includes(ASK_MARK)) turn.asked = true;
      if (item.role === "user" && said.startsWith("<skill>"))
        for (const [, name = ""] of said.matchAll(INJECTED_SKILL))
          turn.activations.push({ skill: name.trim(), from, at });
      return;
    }
    if (at && !turn.asked) turn.endedAt = at;
    if (type.endsWith("_call")) {
      const [name, skills] = [text(item.name) ?? "", skillsReadBy(commandOf(item))];
      if (skills.length > 0 || isOwnTool(name))
        this.calls.set(item.call_id, { name, input: fields(parsed(item.arguments)), from, at, skills });
      return;
    }
    const call = type.endsWith("_call_output") && this.calls.get(item.call_id);
    if (!call) return;
    this.calls.delete(item.call_id);
    if (isOwnTool(call.name)) noteOwnTool(turn, call, item.output);
    else if (!FAILED.test(textOf(item.output).replace(/^Output:[\s\S]*/m, "")))
      for (const skill of call.skills) turn.activations.push({ skill, from: call.from, at: call.at });
  }
}
