import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** One message, tool call or tool result, whichever protocol it came in. */
export interface Item {
  kind: "system" | "user" | "assistant" | "call" | "result";
  text: string;
}

export interface Conversation {
  items: Item[];
  /** The whole request, tools included, as text. */
  raw: string;
}

export type Step = { say: string } | { tool: string; input: object | string; namespace?: string };

const textOf = (content): string =>
  typeof content === "string"
    ? content
    : (content ?? []).map((block) => block.text ?? block.encrypted_content ?? "").join("\n");
const roleOf = (role) => (role === "user" || role === "assistant" ? role : "system");
const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

const messages = {
  items: (body) =>
    body.messages.flatMap(({ role, content }) =>
      (typeof content === "string" ? [{ text: content }] : content).map((block) => {
        if (block.type === "tool_use") return { kind: "call", text: `${block.name} ${JSON.stringify(block.input)}` };
        if (block.type === "tool_result") return { kind: "result", text: textOf(block.content) };
        return { kind: roleOf(role), text: block.text ?? "" };
      }),
    ),
  events(step, usage, model) {
    const [block, delta] = step.tool
      ? [
          { type: "tool_use", id: newId("toolu"), name: step.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: step.say },
        ];
    const message = { id: newId("msg"), type: "message", role: "assistant", model, content: [], usage };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: step.tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const responses = {
  items: (body) =>
    body.input.map((item) => {
      if (item.type?.endsWith("_call")) return { kind: "call", text: `${item.name} ${item.input ?? item.arguments}` };
      if (item.type?.endsWith("_output")) return { kind: "result", text: textOf(item.output) };
      return { kind: item.type === "agent_message" ? "user" : roleOf(item.role), text: textOf(item.content) };
    }),
  events(step, usage) {
    const call = { call_id: newId("call"), name: step.tool, namespace: step.namespace };
    const item = !step.tool
      ? { type: "message", id: newId("msg"), role: "assistant", content: [{ type: "output_text", text: step.say }] }
      : typeof step.input === "string"
        ? { type: "custom_tool_call", ...call, input: step.input }
        : { type: "function_call", ...call, arguments: JSON.stringify(step.input) };
    const response = { id: newId("resp"), usage: { ...usage, total_tokens: usage.input_tokens + usage.output_tokens } };
    return [
      { type: "response.created", response: { id: response.id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response },
    ];
  },
};

const chat = {
  items: (body) =>
    body.messages.flatMap(({ role, content, tool_calls: calls }) =>
      calls
        ? calls.map((call) => ({ kind: "call", text: `${call.function.name} ${call.function.arguments}` }))
        : [{ kind: role === "tool" ? "result" : roleOf(role), text: textOf(content) }],
    ),
  events(step, { input_tokens, output_tokens }, model) {
    const call = {
      index: 0,
      id: newId("call"),
      type: "function",
      function: { name: step.tool, arguments: JSON.stringify(step.input) },
    };
    const delta = { role: "assistant", ...(step.tool ? { tool_calls: [call] } : { content: step.say }) };
    const chunk = { id: newId("chat"), object: "chat.completion.chunk", model };
    const usage = { prompt_tokens: input_tokens, completion_tokens: output_tokens };
    return [
      { ...chunk, choices: [{ index: 0, delta }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: step.tool ? "tool_calls" : "stop" }], usage },
    ];
  },
};

const PROTOCOLS = { "/v1/messages": messages, "/v1/responses": responses, "/v1/chat/completions": chat };

export const OUTPUT_TOKENS = 20;

/** A model on loopback that streams Anthropic's Messages and OpenAI's Responses and chat completions. It bills a token for four characters. */
export async function startStreamingModel(decide: (conversation: Conversation) => Step | Promise<Step>) {
  const heard: Conversation[] = [];
  const server = createServer(async (request, response) => {
    const protocol = PROTOCOLS[request.url.split("?")[0]];
    if (!protocol) return void response.writeHead(404).end();
    const body = await json(request);
    const conversation = { items: protocol.items(body), raw: JSON.stringify(body) };
    heard.push(conversation);
    const usage = { input_tokens: Math.ceil(conversation.raw.length / 4), output_tokens: OUTPUT_TOKENS };
    const events = protocol.events(await decide(conversation), usage, body.model);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events)
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end(protocol === chat ? "data: [DONE]\n\n" : "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, heard, close: () => server.close().closeAllConnections() };
}
