import { z } from "zod";
import type { Usage } from "@/lib/model/usage";
import { newSession, type Preset, type Session, type ToolCall } from "./session";

const count = z.number().nullish();
const block = z.object({
  type: z.string(),
  id: z.string().optional(),
  name: z.string().optional(),
  text: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  tool_use_id: z.string().optional(),
  content: z.unknown().optional(),
});

const usageSchema = z.object({
  input_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  output_tokens: count,
});

const eventSchema = z.object({
  type: z.string(),
  subtype: z.string().optional(),
  model: z.string().optional(),
  message: z.object({ id: z.string().optional(), content: z.array(block), usage: usageSchema.nullish() }).optional(),
  result: z.string().nullish(),
  is_error: z.boolean().optional(),
  total_cost_usd: count,
  usage: usageSchema.optional(),
});

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value ?? ""));

const callOf = ({ name = "", input }: z.output<typeof block>): ToolCall => ({
  tool: name,
  input: asText(input?.command ?? input),
});

function calls(line: unknown): ToolCall[] {
  const blocks = eventSchema.safeParse(line).data?.message?.content ?? [];
  return blocks.filter(({ type }) => type === "tool_use").map(callOf);
}

function usageSoFar(lines: unknown[]): Usage | undefined {
  const messages = lines.flatMap((line) => eventSchema.safeParse(line).data?.message ?? []);
  const usages = [...new Map(messages.flatMap(({ id, usage }) => (usage ? [[id, usage]] : []))).values()];
  const total = (...names: (keyof z.output<typeof usageSchema>)[]): number =>
    usages.flatMap((usage) => names.map((name) => usage[name] ?? 0)).reduce((sum, tokens) => sum + tokens, 0);
  const inputTokens = total("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens");
  return inputTokens > 0 ? { inputTokens, outputTokens: total("output_tokens") } : undefined;
}

function read(lines: unknown[]): Session {
  const events = lines.flatMap((line) => eventSchema.safeParse(line).data ?? []);
  const blocks = events.flatMap((event) => event.message?.content ?? []);
  const results = new Map(blocks.map((each) => [each.tool_use_id, each.content]));
  const said = events.flatMap((event) => (event.type === "assistant" ? (event.message?.content ?? []) : []));
  // Messages repeat their usage; the result line has the total, once.
  const result = events.findLast((event) => event.type === "result");
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = result?.usage ?? {};
  const cached = (cache_creation_input_tokens ?? 0) + (cache_read_input_tokens ?? 0);
  const outOfTurns = result?.subtype === "error_max_turns";
  const broke = !result || (!outOfTurns && (result.is_error || result.subtype?.startsWith("error")));
  return {
    ...newSession(),
    answer: result?.result ?? said.findLast((each) => each.text)?.text ?? "",
    actions: said
      .filter((each) => each.type === "tool_use")
      .map((each) => ({ ...callOf(each), output: asText(results.get(each.id)) })),
    model: events.find((event) => event.subtype === "init")?.model ?? null,
    inputTokens: input_tokens == null ? null : input_tokens + cached,
    outputTokens: output_tokens ?? null,
    costUsd: result?.total_cost_usd ?? null,
    ended: outOfTurns ? "out_of_turns" : "finished",
    error: broke ? result?.result || result?.subtype || "It gave no result." : null,
  };
}

function stateAfter(lines: unknown[]): ReturnType<Preset["stateAfter"]> {
  const events = lines.flatMap((line) => eventSchema.safeParse(line).data ?? []);
  if (events.at(-1)?.subtype === "api_retry") return "retrying";
  const blocks = events.flatMap((event) => event.message?.content ?? []);
  const answered = new Set(blocks.map((each) => each.tool_use_id));
  return blocks.some(({ type, id }) => type === "tool_use" && !answered.has(id)) ? "working" : "waiting";
}

export const claudeCode: Preset = {
  program: "claude",
  skillsFolder: ".claude/skills",
  // Nobody is there to answer a permission prompt: the sandbox is what confines it.
  args: (model, maxTurns) => [
    ...["-p", "--output-format", "stream-json", "--verbose", "--dangerously-skip-permissions"],
    ...["--max-turns", String(maxTurns), ...(model ? ["--model", model] : [])],
  ],
  read,
  calls,
  usageSoFar,
  stateAfter,
};
