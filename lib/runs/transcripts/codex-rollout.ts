import { codexUsage, noteReads } from "./codex-skills";
import { type Fields, fields, parsed, type TurnReader, text, textOf, time } from "./event";
import { withoutFrontMatter } from "./loaded-text";
import { isOwnTool, noteOwnTool, type ToolCall } from "./own-tools";
import { ASK_MARK, newTurn, sumUsage, type Turn, type Usage } from "./turn";

const INJECTED_SKILL = /^<skill>\s*<name>([^<]+)<\/name>(?:\s*<path>([^<]+)<\/path>\n?([\s\S]*?)<\/skill>)?/gm;
/** A fork writes its copy of the conversation at once, under new times. */
const COPYING_MS = 1000;
const FAILED = /^(Process exited with code|Exit code:) [1-9]|"exit_code":\s*[1-9]/m;

function commandOf(item: Fields): string {
  const input = fields(parsed(item.arguments) ?? item.action);
  return [input.cmd ?? input.command ?? item.input].flat().filter(text).join(" ");
}

/** A session as Codex saves it, under `sessions/` in its folder. */
export class CodexRollout implements TurnReader {
  readonly turns: Turn[] = [];
  private readonly calls = new Map<unknown, ToolCall & { command: string }>();
  /** The call under way, and whether Codex has said itself how the commands and tools in it ended. */
  private running?: Pick<ToolCall, "from" | "at"> & { itemised?: boolean };
  private session?: { id?: string; headless: boolean; forkedAt?: number };
  private hasTurnIds = false;
  private model?: string;
  private total = sumUsage([]);

  read(event: Fields): void {
    const payload = fields(event.payload);
    const at = time(event.timestamp);
    if (event.type === "turn_context") this.model = text(payload.model) ?? this.model;
    const kind = event.type === "event_msg" ? payload.type : event.type;
    if (kind === "session_meta") {
      const headless = payload.source === "exec" || payload.originator === "codex_exec";
      this.session ??= { id: text(payload.id), headless, forkedAt: payload.forked_from_id ? at : undefined };
    } else if (kind === "task_started" || kind === "turn_started" || kind === "turn_context") this.begin(payload, at);
    else if (kind === "user_message" && !this.hasTurnIds) this.add(`codex ${event.timestamp}`, at);
    const turn = this.turns.at(-1);
    if (!turn) return;
    // Without turn ids a copy cannot be matched with its original, and is left out.
    const isCopy = !this.hasTurnIds && at !== undefined && at - (this.session?.forkedAt ?? 0) < COPYING_MS;
    if (kind === "token_count") this.count(turn, fields(payload.info), at);
    else if (kind === "turn_aborted") turn.interrupted = true;
    else if (kind === "item_completed") this.completed(turn, fields(payload.item), at);
    else if (kind === "response_item" && !isCopy) this.item(turn, payload, at);
  }

  private add(id: string, startedAt: number | undefined): Turn {
    const turn = { ...newTurn(id), startedAt, headless: this.session?.headless };
    this.turns.push(turn);
    return turn;
  }

  private begin(payload: Fields, at: number | undefined): void {
    const [id, root] = [text(payload.turn_id), text(payload.root_turn_id)];
    if (!id || id === this.turns.at(-1)?.id) return;
    this.hasTurnIds = true;
    const turn = this.add(id, at);
    const trigger = text(fields(payload.turn_attribution).turn_trigger);
    if (trigger) turn.headless = trigger === "exec";
    if (root && root !== id)
      turn.parent = { turn: root, thread: id, sharesContext: this.session?.forkedAt !== undefined };
  }

  /** Codex's default models call every tool from inside one script, so only these items say what ran and how it ended. */
  private completed(turn: Turn, item: Fields, at: number | undefined): void {
    if (item.type !== "CommandExecution" && item.type !== "McpToolCall") return;
    const when = { from: this.running?.from ?? turn.requests.length, at: this.running?.at ?? at };
    if (this.running) this.running.itemised = true;
    const failed = Boolean(Number(item.exit_code)) || item.status === "failed" || item.status === "declined";
    const name = text(item.tool) ?? "";
    if (item.type === "CommandExecution")
      noteReads(turn, [item.command].flat().join(" "), { failed, output: item.aggregated_output, ...when });
    else if (isOwnTool(name) && !failed)
      noteOwnTool(turn, { name, input: fields(item.arguments), ...when }, item.result);
  }

  /** The same count is written again whenever rate limits change, so a request is a change in the running total. */
  private count(turn: Turn, info: Fields, at: number | undefined): void {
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
    if (!turn.asked)
      turn.requests.push({
        ...usage,
        model: this.model,
        at: this.running?.from === turn.requests.length ? this.running.at : at,
      });
  }

  private item(turn: Turn, item: Fields, at: number | undefined): void {
    const [type, from] = [text(item.type) ?? "", turn.requests.length];
    if (type === "message" && item.role !== "assistant") {
      const said = textOf(item.content);
      if (said.includes(ASK_MARK)) turn.asked = true;
      if (item.role === "user" && said.startsWith("<skill>"))
        for (const [, name = "", file, document] of said.matchAll(INJECTED_SKILL)) {
          const loaded = { folder: file?.replace(/[\\/][^\\/]*$/, ""), text: document && withoutFrontMatter(document) };
          turn.activations.push({ skill: name.trim(), from, at, invokedBy: "user", ...loaded });
        }
      return;
    }
    if (at && !turn.asked) turn.endedAt = at;
    if (type.endsWith("_call")) {
      const [name, command] = [text(item.name) ?? "", commandOf(item)];
      this.running = { from, at };
      if (/SKILL\.md/i.test(command) || isOwnTool(name))
        this.calls.set(item.call_id, { name, input: fields(parsed(item.arguments)), from, at, command });
      return;
    }
    const call = type.endsWith("_call_output") && this.calls.get(item.call_id);
    if (!call) return;
    this.calls.delete(item.call_id);
    if (this.running?.itemised && call.name === "exec") return;
    const [head = "", output] = textOf(item.output).split(/^Output:\n?([\s\S]*)/m);
    const failed = FAILED.test(call.name === "exec" ? textOf(item.output) : head);
    if (isOwnTool(call.name)) noteOwnTool(turn, call, item.output);
    else noteReads(turn, call.command, { failed, output, from: call.from, at: call.at });
  }
}
