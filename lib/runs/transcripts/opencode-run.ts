import { amount, count, type Fields, fields, type TurnReader, text, time } from "./event";
import { isOwnTool, noteOwnTool } from "./own-tools";
import type { Activation } from "./turn";
import { newTurn, type Turn } from "./turn";

const FOLDER = "\nBase directory for this skill: ";

/** The folder and instructions in what OpenCode gives the model for a skill. */
export function openCodeSkill(given: string): Pick<Activation, "folder" | "text"> {
  const end = given.lastIndexOf(FOLDER);
  if (end < 0) return {};
  const folder = given
    .slice(end + FOLDER.length)
    .split("\n")[0]
    ?.replace(/^file:\/\//, "");
  return { folder, text: given.slice(0, end).replace(/^<skill_content[^\n]*\n# Skill: [^\n]*\n/, "") };
}

/**
 * `opencode run --format json`: one prompt, in steps of one request each. The plugin that `connect` installs writes the
 * same lines, and a `prompt` line before each turn.
 */
export class OpenCodeRun implements TurnReader {
  readonly turns: Turn[] = [];
  private session: unknown;
  private model?: string;
  private stepAt?: number;
  private isUnnamed = false;

  read(event: Fields): void {
    const [part, at] = [fields(event.part), time(event.timestamp)];
    if (event.type === "prompt" || (event.type === "step_start" && event.sessionID !== this.session))
      this.begin(event, at);
    const turn = this.turns.at(-1);
    if (!turn) return;
    if (event.type === "step_start" && this.isUnnamed) {
      turn.id = `${event.sessionID} ${part.messageID ?? event.timestamp}`;
      this.isUnnamed = false;
    }
    if (event.type === "step_start") this.stepAt = at;
    turn.endedAt = at ?? turn.endedAt;
    if (fields(event.error).name === "MessageAbortedError") turn.interrupted = true;
    const [state, tool, from] = [fields(part.state), text(part.tool) ?? "", turn.requests.length];
    const skill = tool === "skill" && text(fields(state.input).name);
    if (skill && state.status === "error") turn.failedLoads.push({ skill, at });
    if (state.status === "completed") {
      if (skill)
        turn.activations.push({ skill, from, at, invokedBy: "model", ...openCodeSkill(text(state.output) ?? "") });
      else if (isOwnTool(tool)) noteOwnTool(turn, { name: tool, input: fields(state.input), from, at }, state.output);
    }
    if (event.type !== "step_finish") return;
    const tokens = fields(part.tokens);
    const cacheReadTokens = count(fields(tokens.cache).read);
    const inputTokens = count(tokens.input) + cacheReadTokens + count(fields(tokens.cache).write);
    // Versions differ on whether the output includes reasoning; the total, where there is one, settles it.
    const outputTokens = tokens.total
      ? Math.max(count(tokens.output), count(tokens.total) - inputTokens)
      : count(tokens.output) + count(tokens.reasoning);
    turn.requests.push({
      inputTokens,
      outputTokens,
      cacheReadTokens,
      costUsd: amount(part.cost),
      model: this.model,
      at: this.stepAt,
    });
    turn.costUsd = (turn.costUsd ?? 0) + amount(part.cost);
  }

  private begin(event: Fields, at: number | undefined): void {
    const [prompt, parent, skill] = [`${event.sessionID} ${event.messageID}`, text(event.parent), text(event.skill)];
    const turn = { ...newTurn(prompt), startedAt: at, parent: parent ? { turn: parent, thread: prompt } : undefined };
    if (skill)
      turn.activations.push({
        skill,
        from: 0,
        at,
        invokedBy: "user",
        prompt,
        ...openCodeSkill(text(event.text) ?? ""),
      });
    [this.session, this.model, this.isUnnamed] = [event.sessionID, text(event.model), true];
    this.turns.push(turn);
  }
}
