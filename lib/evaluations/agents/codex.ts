import { z } from "zod";
import { newSession, type Preset, type Session, SHARED_SKILLS_FOLDER, type ToolCall } from "./session";

const eventSchema = z.object({
  type: z.string(),
  message: z.string().optional(),
  error: z.object({ message: z.string() }).optional(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
  item: z
    .object({
      id: z.string().optional(),
      type: z.string(),
      text: z.string().optional(),
      command: z.string().optional(),
      aggregated_output: z.string().optional(),
    })
    .optional(),
});

const TOOL_ITEMS = ["command_execution", "file_change", "mcp_tool_call", "collab_tool_call", "web_search"];

function read(lines: unknown[]): Session {
  const events = lines.flatMap((line) => eventSchema.safeParse(line).data ?? []);
  const items = events.flatMap((event) => (event.type === "item.completed" && event.item) || []);
  const completed = events.findLast((event) => event.type === "turn.completed");
  const fault = events.findLast((event) => event.type === "turn.failed" || event.type === "error");
  // The input figure holds the cached tokens already. All zeros means that nothing was measured.
  const usage = completed?.usage?.input_tokens ? completed.usage : undefined;
  return {
    ...newSession(),
    answer: items.findLast((item) => item.type === "agent_message")?.text ?? "",
    actions: items.flatMap(({ command, aggregated_output = "" }) =>
      command ? [{ tool: "bash", input: command, output: aggregated_output }] : [],
    ),
    inputTokens: usage?.input_tokens ?? null,
    outputTokens: usage?.output_tokens ?? null,
    error: completed ? null : (fault?.error?.message ?? fault?.message ?? "It gave no result."),
  };
}

function calls(line: unknown): ToolCall[] {
  const { type, item } = eventSchema.safeParse(line).data ?? {};
  if (type !== "item.started" || !item || !TOOL_ITEMS.includes(item.type)) return [];
  return [item.command ? { tool: "bash", input: item.command } : { tool: item.type, input: "" }];
}

function stateAfter(lines: unknown[]): ReturnType<Preset["stateAfter"]> {
  const events = lines.flatMap((line) => eventSchema.safeParse(line).data ?? []);
  if (events.at(-1)?.type === "error") return "retrying";
  const completed = new Set(events.flatMap(({ type, item }) => (type === "item.completed" ? [item?.id] : [])));
  const isOpen = events.some(({ item }) => item?.type === "command_execution" && !completed.has(item.id));
  return isOpen ? "working" : "waiting";
}

export const codex: Preset = {
  program: "codex",
  skillsFolder: SHARED_SKILLS_FOLDER,
  // Its own sandbox is turned off, since it runs inside ours.
  args: (model) => [
    ...["exec", "--json", "--skip-git-repo-check", "--sandbox", "danger-full-access"],
    ...(model ? ["--model", model] : []),
    "-",
  ],
  read,
  calls,
  stateAfter,
};
