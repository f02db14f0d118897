import { ClaudeMessages, claudeUsage } from "./claude-messages";
import { amount, type Fields, fields, type TurnReader } from "./event";
import { newTurn, sumUsage, type Turn } from "./turn";

/** `claude -p --output-format stream-json --verbose`. Each `result` line ends a turn. */
export class ClaudeStream implements TurnReader {
  readonly turns: Turn[] = [];
  private readonly costSoFar = new Map<unknown, number>();
  private current?: ClaudeMessages;

  read(event: Fields): void {
    if (event.type !== "user" && event.type !== "assistant" && event.type !== "result") return;
    if (!this.current) {
      const id = [event.session_id, event.uuid, event.request_id, fields(event.message).id].join(" ");
      this.current = new ClaudeMessages(newTurn(id));
      this.turns.push(this.current.turn);
    }
    if (event.type === "user") this.current.user(event);
    // The result line leaves subagents out.
    else if (event.type === "assistant") this.current.assistant(event, !event.parent_tool_use_id);
    else {
      this.settle(this.current.turn, event);
      this.current = undefined;
    }
  }

  /** Messages carry their true input but only the start of their output; the result line has the turn's totals. */
  private settle(turn: Turn, result: Fields): void {
    const total = claudeUsage(fields(result.usage));
    const spent = amount(result.total_cost_usd);
    const costUsd = Math.max(0, spent - (this.costSoFar.get(result.session_id) ?? 0));
    this.costSoFar.set(result.session_id, spent);
    turn.costUsd = costUsd;
    if (total.inputTokens === 0) return;
    const last = turn.requests.pop();
    const before = sumUsage(turn.requests);
    if (before.inputTokens > total.inputTokens || before.outputTokens > total.outputTokens) {
      turn.requests = [{ ...total, model: last?.model, costUsd }];
      turn.summed = true;
      for (const activation of turn.activations) activation.from = 0;
      return;
    }
    turn.requests.push({
      inputTokens: total.inputTokens - before.inputTokens,
      outputTokens: total.outputTokens - before.outputTokens,
      cacheReadTokens: Math.max(0, total.cacheReadTokens - before.cacheReadTokens),
      model: last?.model,
      // The cost is of the whole turn, so it is a skill's only if the skill was there from the start.
      costUsd: turn.activations.every(({ from }) => from === 0) ? costUsd : undefined,
    });
  }
}
