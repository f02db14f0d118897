import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { generateText, stepCountIs, tool } from "ai";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { askForJson } from "./ask-for-json";
import { configuredModel } from "./configured-model";
import { cutPromptFault } from "./cut-prompt";
import { endpointOf } from "./endpoints";
import { type Script, startScriptedModel } from "./testing/scripted-model";

const schema = z.object({ n: z.number() });
const question = { system: "Count.", prompt: "Things." };
const headers = { "retry-after": "0" };
const tools = { double: tool({ inputSchema: schema, execute: async ({ n }) => `is ${n * 2}` }) };
const converse = (model) => generateText({ model, prompt: "go", tools, stopWhen: stepCountIs(2), maxRetries: 0 });

async function serve(script: Script) {
  const server = await startScriptedModel(script);
  onTestFinished(server.close);
  return server;
}

test.each([
  [{ text: "{", finishReason: "error" }, /broke off its reply after 5 tries: Its finish reason was "error"/],
  [{ errorInBody: "Upstream is overloaded" }, /after 5 tries: Upstream is overloaded/],
  [{ errorInBody: "Upstream is overloaded", whole: true }, /after 5 tries: Upstream is overloaded/],
  [{ text: '{"n": 12345678}', truncated: true }, /broke off its reply/],
] as const)("a fault under HTTP 200 is tried again, and then named: %j", async (fault, words) => {
  const { model } = await serve((_, index) => (index === 1 ? { json: { n: 1 } } : { ...fault, headers }));
  expect((await askForJson(model, schema, question)).value).toEqual({ n: 1 });
  await expect(askForJson(model, schema, question)).rejects.toThrow(words);
});

test.each([{ hang: true }, { keepAlive: ": waiting\n\n" }, { keepAlive: " ", whole: true }])(
  "silence ends a call: %j",
  async (reply) => {
    const { model } = await serve(() => reply);
    await expect(askForJson(model, schema, { ...question, timeoutMs: 300, attempts: 1 })).rejects.toThrow(
      "timed out: It sent nothing for 0.3 s.",
    );
  },
);

test("a cut-off reply is never repaired into a value", async () => {
  const { model } = await serve(() => ({ text: '{"n": 12', finishReason: "length" }));
  await expect(askForJson(model, schema, question)).rejects.toThrow("cut off");
});

test("replies are streamed, unless the endpoint ignores that or refuses it", async () => {
  const { model, requests } = await serve(({ body }, index) =>
    index > 0 && body.stream ? { status: 400, text: "Unknown field stream_options" } : { json: { n: 1 }, whole: true },
  );
  for (const _ of [1, 2, 3]) expect((await askForJson(model, schema, question)).usage.inputTokens).toBe(100);
  expect(requests.map(({ body }) => body.stream)).toEqual([true, true, undefined, undefined]);
});

test.each([false, true])("Gemini's thought signature is sent back (whole: %s)", async (whole) => {
  const { model, requests } = await serve([
    { toolCalls: [{ name: "double", arguments: { n: 21 } }], signature: "SIGNED", whole },
    "done",
  ]);
  await converse(model);
  expect(requests[1].body.messages[1].tool_calls[0].extra_content).toEqual({ google: { thought_signature: "SIGNED" } });
});

test("a reply outlasts the limit that Node puts on any other request", async () => {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 100, bodyTimeout: 100 }));
  onTestFinished(() => setGlobalDispatcher(usual));
  const { model, url, requests } = await serve(() => sleep(3000, { json: { n: 1 } }));
  const plain = fetch(`${url}/chat/completions`, { method: "POST", body: '{"messages": []}' }).catch((error) => error);
  expect((await askForJson(model, schema, question)).value).toEqual({ n: 1 });
  expect([(await plain).cause.code, requests.length]).toEqual(["UND_ERR_HEADERS_TIMEOUT", 2]);
});

test("a cut prompt is noticed from the usage", async () => {
  const { model } = await serve([{ json: { n: 1 }, usage: { input: 4096, output: 5 } }]);
  await expect(askForJson(model, schema, { ...question, prompt: "word ".repeat(6000) })).rejects.toThrow(
    /prompt was cut.*4,096 tokens.*OLLAMA_CONTEXT_LENGTH/,
  );
  const isCut = (chars, tokens, before?) => cutPromptFault("m", { chars, tokens }, before) !== null;
  expect([isCut(16_000, 4096), isCut(30_000, 5000), isCut(30_000, 100), isCut(30_000, null)]).not.toContain(true);
  expect([isCut(30_000, 3000), isCut(18_000, 4096, { chars: 16_000, tokens: 4096 })]).toEqual([true, true]);
});

const usage = { input_tokens: 10, output_tokens: 5 };

/** Each provider's stream for a turn that thinks and calls a tool, and for one that answers. */
const STREAMS = {
  "/messages": (isFirst) => [
    { type: "message_start", message: { id: "m", model: "m", usage: { ...usage, cache_read_input_tokens: 0 } } },
    ...(isFirst
      ? [
          { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
          { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: "Hm." } },
          { type: "content_block_delta", index: 0, delta: { type: "signature_delta", signature: "SIGNED" } },
          { type: "content_block_stop", index: 0 },
          { type: "content_block_start", index: 1, content_block: { type: "tool_use", id: "t", name: "double" } },
          { type: "content_block_delta", index: 1, delta: { type: "input_json_delta", partial_json: '{"n":21}' } },
        ]
      : [
          { type: "content_block_start", index: 1, content_block: { type: "text", text: "" } },
          { type: "content_block_delta", index: 1, delta: { type: "text_delta", text: "done" } },
        ]),
    { type: "content_block_stop", index: 1 },
    { type: "message_delta", delta: { stop_reason: isFirst ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ],
  "/responses"(isFirst) {
    const call = { type: "function_call", id: "f", call_id: "c", name: "double", arguments: '{"n":21}' };
    const items = isFirst
      ? [
          { type: "reasoning", id: "r", encrypted_content: "SIGNED" },
          { ...call, status: "completed" },
        ]
      : [{ type: "message", id: "m" }];
    return [
      { type: "response.created", response: { id: "r", created_at: 0, model: "m" } },
      ...items.flatMap((item, output_index) => [
        { type: "response.output_item.added", output_index, item },
        ...(isFirst ? [] : [{ type: "response.output_text.delta", item_id: "m", delta: "done" }]),
        { type: "response.output_item.done", output_index, item },
      ]),
      { type: "response.completed", response: { usage } },
    ];
  },
  "/models/m:streamGenerateContent?alt=sse"(isFirst) {
    const call = { functionCall: { name: "double", args: { n: 21 } }, thoughtSignature: "SIGNED" };
    const content = { role: "model", parts: [isFirst ? call : { text: "done" }] };
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 5, totalTokenCount: 15 };
    return [{ candidates: [{ content, finishReason: "STOP" }], usageMetadata }];
  },
};

async function serveProviders() {
  const heard = [];
  const server = createServer(async (request, response) => {
    const body = JSON.stringify(await json(request));
    heard.push({ path: request.url, body, headers: JSON.stringify(request.headers) });
    const message = "Function tools are not supported for m in /v1/chat/completions. Please use /v1/responses instead.";
    const events = STREAMS[request.url]?.(!body.includes("is 42"));
    if (!events) return void response.writeHead(400).end(JSON.stringify({ error: { message } }));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, heard };
}

test.each(["anthropic", "openai", "google"])("%s is spoken to in its own protocol, with its own key", async (name) => {
  const { url, heard } = await serveProviders();
  const prefix = `SKILLGAUGE_${name.toUpperCase()}`;
  const env = { [`${prefix}_URL`]: url, [`${prefix}_KEY`]: "own-key", SKILLGAUGE_MODEL_KEY: "other-key" };
  expect(await converse(configuredModel(`${name}:m`, env))).toMatchObject({
    text: "done",
    totalUsage: { inputTokens: 20, outputTokens: 10 },
  });
  expect(heard[1].body).toContain("SIGNED");
  expect(heard[1].headers).toContain("own-key");
  expect(heard[1].headers).not.toContain("other-key");
});

test("an endpoint that refuses tools on chat completions gets the Responses API from then on", async () => {
  const { url, heard } = await serveProviders();
  expect((await converse(configuredModel("m", { SKILLGAUGE_MODEL_URL: url }))).text).toBe("done");
  expect(heard.map(({ path }) => path)).toEqual(["/chat/completions", "/responses", "/responses"]);
});

test("a name goes whole to the endpoint unless its provider has a key of Skillgauge's", () => {
  const env = { SKILLGAUGE_MODEL_URL: "http://gateway.test", OPENAI_API_KEY: "someone else's" };
  expect(endpointOf("openai:m", env)).toEqual({ url: "http://gateway.test", model: "openai:m" });
  expect(endpointOf("openai:m", { OPENAI_API_KEY: "someone else's" })).toBeNull();
});
