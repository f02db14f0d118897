import { ClaudeMessages } from "./claude-messages";
import { blocks, type Fields, fields, type TurnReader, text, textOf, time } from "./event";
import { ASK_MARK, newTurn, type Turn } from "./turn";

const NOT_A_PROMPT = /^(Stop hook feedback:|\[Request interrupted|Base directory for this skill:)/;

function isPrompt(event: Fields): boolean {
  const { content } = fields(event.message);
  if (event.isMeta || event.isSidechain || event.isCompactSummary) return false;
  return !blocks(content).some(({ type }) => type === "tool_result") && !NOT_A_PROMPT.test(textOf(content));
}

/** A session as Claude Code saves it, under `projects/` in its folder. */
export class ClaudeTranscript implements TurnReader {
  readonly turns: Turn[] = [];
  private readonly seen = new Set<string>();
  private current?: ClaudeMessages;

  read(event: Fields): void {
    const isQuestion = event.type === "attachment" && text(fields(event.attachment).hookEvent) === "Stop";
    if (isQuestion && this.current && JSON.stringify(event.attachment).includes(ASK_MARK))
      this.current.turn.asked = true;
    if (event.type !== "user" && event.type !== "assistant") return;
    const uuid = text(event.uuid);
    if (uuid && this.seen.has(uuid)) return;
    if (uuid) this.seen.add(uuid);
    // Versions before promptId have only the prompt's own line to go by.
    const promptId = text(event.promptId);
    const starts = event.type === "user" && (promptId ? promptId !== this.current?.turn.id : isPrompt(event));
    if (!this.current || starts) {
      this.current = new ClaudeMessages(newTurn(promptId ?? uuid ?? `${event.sessionId} ${this.turns.length}`));
      const { turn } = this.current;
      turn.startedAt = time(event.timestamp);
      if (event.isSidechain && promptId) turn.parent = { turn: promptId, thread: text(event.agentId) ?? uuid ?? "" };
      this.turns.push(turn);
    }
    this.current.turn.headless = text(event.entrypoint)?.startsWith("sdk");
    this.current.turn.agentVersion = text(event.version);
    this.current[event.type](event);
  }
}
