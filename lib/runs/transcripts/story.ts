import { blocks, type Fields, fields, text, textOf } from "./event";
import type { Turn } from "./turn";

const LONGEST = { said: 3000, tool: 600 };
/** The start of a turn holds the task, and its end the result. */
const KEPT = { first: 12, last: 28 };

function entry(who: string, value: unknown, longest = LONGEST.tool): string[] {
  const said = (typeof value === "string" ? value : (JSON.stringify(value) ?? "")).trim();
  if (!said) return [];
  return [`${who}: ${said.length > longest ? `${said.slice(0, longest / 2)} […] ${said.slice(-longest / 2)}` : said}`];
}

const speech = (role: unknown, value: unknown): string[] =>
  entry(role === "user" ? "User" : "Agent", value, LONGEST.said);

function claudeEntries(event: Fields): string[] {
  return blocks(fields(event.message).content).flatMap((block) => {
    if (block.type === "tool_use") return entry(`Tool call ${block.name}`, block.input);
    if (block.type === "tool_result")
      return entry(block.is_error ? "Tool error" : "Tool result", textOf(block.content));
    return event.isMeta ? entry("Loaded", block.text) : speech(event.type, block.text);
  });
}

function codexEntries(item: Fields): string[] {
  const type = text(item.type) ?? "";
  if (type.endsWith("_call")) return entry(`Tool call ${item.name ?? item.tool}`, item.input ?? item.arguments);
  if (type.endsWith("_output")) return entry("Tool result", textOf(item.output));
  if (type === "command_execution")
    return [...entry("Command", item.command), ...entry(`Exit code ${item.exit_code}`, item.aggregated_output)];
  if (type === "agent_message") return speech("assistant", item.text);
  return item.role === "user" || item.role === "assistant" ? speech(item.role, textOf(item.content)) : [];
}

function entriesOf(event: Fields): string[] {
  if (event.type === "user" || event.type === "assistant") return claudeEntries(event);
  if (event.type === "response_item" || event.type === "item.completed")
    return codexEntries(fields(event.payload ?? event.item));
  const { tool, state, text: said } = fields(event.part);
  const { input, output, error } = fields(state);
  return tool
    ? [...entry(`Tool call ${tool}`, input), ...entry("Tool result", output ?? error)]
    : speech("assistant", said);
}

/** Adds what a line says to its turn's story, which stays short enough for a judge to read. */
export function tell(turn: Turn, event: Fields): void {
  turn.story ??= [];
  turn.story.push(...entriesOf(event));
  const extra = turn.story.length - KEPT.first - KEPT.last;
  if (extra > 1) turn.story.splice(KEPT.first, extra, "[…]");
}
