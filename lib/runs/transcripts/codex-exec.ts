import { createHash, type Hash } from "node:crypto";
import { codexUsage, noteReads } from "./codex-skills";
import { type Fields, fields, type TurnReader, text } from "./event";
import { isOwnTool, noteOwnTool } from "./own-tools";
import type { Usage } from "./turn";
import { newTurn, type Turn } from "./turn";

/** `codex exec --json`. It has no times, no model, and one count for a whole turn. */
export class CodexExec implements TurnReader {
  readonly turns: Turn[] = [];
  private thread = "";
  private readonly totals = new Map<string, Usage>();
  private current?: { turn: Turn; opening: Hash };

  read(event: Fields): void {
    if (event.type === "thread.started") this.thread = text(event.thread_id) ?? "";
    if (event.type === "thread.started" || event.type === "turn.started") this.current = undefined;
    if (event.type !== "item.completed" && event.type !== "turn.completed") return;
    if (!this.current) {
      this.current = { turn: { ...newTurn(this.thread), summed: true }, opening: createHash("sha256") };
      this.turns.push(this.current.turn);
    }
    const { turn, opening } = this.current;
    if (event.type === "turn.completed") {
      turn.requests.push(this.sinceLastTurn(codexUsage(fields(event.usage))));
      this.current = undefined;
      return;
    }
    const item = fields(event.item);
    // Turns have no id and a resumed thread keeps its own, so a turn is known by what led up to its first skill.
    if (turn.activations.length === 0)
      turn.id = `${this.thread} ${opening.update(`${item.id} ${item.text} ${item.command}\n`).copy().digest("hex")}`;
    const tool = text(item.tool) ?? "";
    const failed = Boolean(Number(item.exit_code)) || item.status === "declined";
    if (item.type === "command_execution")
      noteReads(turn, text(item.command) ?? "", { failed, output: item.aggregated_output, from: 0 });
    else if (item.type === "mcp_tool_call" && isOwnTool(tool))
      noteOwnTool(turn, { name: tool, input: fields(item.arguments), from: 0 }, item.result);
  }

  /** A resumed thread reports its running total. A count that has fallen cannot be one. */
  private sinceLastTurn(total: Usage): Usage {
    const before = this.totals.get(this.thread);
    this.totals.set(this.thread, total);
    if (!before || total.inputTokens <= before.inputTokens || total.outputTokens < before.outputTokens) return total;
    const grown = (field: keyof Usage): number => Math.max(0, total[field] - before[field]);
    return {
      inputTokens: grown("inputTokens"),
      outputTokens: grown("outputTokens"),
      cacheReadTokens: grown("cacheReadTokens"),
    };
  }
}
