import { amount, count, type Fields, fields, type TurnReader, text, time } from "./event";
import { newTurn, type Turn } from "./turn";

/** `opencode run --format json`: one prompt, in steps of one request each. */
export class OpenCodeRun implements TurnReader {
  readonly turns: Turn[] = [];
  private session: unknown;

  read(event: Fields): void {
    const part = fields(event.part);
    if (event.type === "step_start" && event.sessionID !== this.session) {
      this.session = event.sessionID;
      this.turns.push(newTurn(`${event.sessionID} ${part.messageID ?? event.timestamp}`));
    }
    const turn = this.turns.at(-1);
    if (!turn) return;
    const at = time(event.timestamp);
    turn.endedAt = at ?? turn.endedAt;
    const state = fields(part.state);
    const skill = part.tool === "skill" && state.status === "completed" && text(fields(state.input).name);
    if (skill) turn.activations.push({ skill, from: turn.requests.length, at });
    if (event.type !== "step_finish") return;
    const tokens = fields(part.tokens);
    const cacheReadTokens = count(fields(tokens.cache).read);
    const inputTokens = count(tokens.input) + cacheReadTokens + count(fields(tokens.cache).write);
    // Versions differ on whether the output includes reasoning; the total, where there is one, settles it.
    const outputTokens = tokens.total
      ? Math.max(count(tokens.output), count(tokens.total) - inputTokens)
      : count(tokens.output) + count(tokens.reasoning);
    turn.requests.push({ inputTokens, outputTokens, cacheReadTokens, costUsd: amount(part.cost) });
    turn.costUsd = (turn.costUsd ?? 0) + amount(part.cost);
  }
}
