import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type Model, modelAt } from "../configured-model";

export interface ModelRequest {
  authorization?: string;
  /** The chat-completions request as it was sent. */
  body: {
    model: string;
    messages: { role: string; content: unknown }[];
    tools?: { function: { name: string } }[];
    [other: string]: unknown;
  };
  /** The text of all its messages. */
  text: string;
}

export type ScriptedReply =
  | string
  | {
      text?: string;
      json?: unknown;
      toolCalls?: { name: string; arguments: unknown }[];
      finishReason?: "stop" | "length" | "tool_calls" | "error";
      /** Gemini's, on each tool call. */
      signature?: string;
      /** 100 in and 20 out by default; null leaves usage out. */
      usage?: { input: number; output: number } | null;
      /** A status of 400 or more makes `text` the error's message. */
      status?: number;
      headers?: Record<string, string>;
      /** Never answers. */
      hang?: boolean;
      /** Sends its headers and then only this, again and again. */
      keepAlive?: string;
      /** Answers 200 with only an error, as the whole body or as a stream's first event. */
      errorInBody?: string;
      /** Closes the stream before its last events. */
      truncated?: boolean;
      /** Answers with one JSON value, though it was asked to stream. */
      whole?: boolean;
    };

export type Script =
  ScriptedReply[] | ((request: ModelRequest, index: number) => ScriptedReply | Promise<ScriptedReply>);

export interface ScriptedModel {
  url: string;
  model: Model;
  /** The variables that point a process at this server. */
  env: Record<string, string>;
  requests: ModelRequest[];
  close(): Promise<void>;
}

/** An OpenAI-compatible chat endpoint on loopback that answers from a script. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, outgoing) => {
    if (incoming.url !== "/v1/chat/completions") return void outgoing.writeHead(404).end();
    const body = (await json(incoming)) as ModelRequest["body"];
    const text = body.messages.map(({ content }) => (typeof content === "string" ? content : JSON.stringify(content)));
    const request = { authorization: incoming.headers.authorization, body, text: text.join("\n") };
    const index = requests.push(request) - 1;
    const step = Array.isArray(script) ? script[index] : await script(request, index);
    const reply =
      typeof step === "string" ? { text: step } : (step ?? { status: 400, text: "The script has run out." });
    if (reply.hang) return;
    const status = reply.status ?? 200;
    const streams = body.stream && !reply.whole && status < 400;
    outgoing.writeHead(status, {
      "content-type": streams ? "text/event-stream" : "application/json",
      ...reply.headers,
    });
    if (reply.keepAlive) {
      const timer = setInterval(() => outgoing.write(reply.keepAlive), 50);
      return void outgoing.on("close", () => clearInterval(timer));
    }
    const failed = status >= 400 || reply.errorInBody;
    const error = { error: { message: reply.errorInBody ?? reply.text ?? "Scripted failure." } };
    const whole = completion(reply, body.model, index);
    if (!streams) return void outgoing.end(JSON.stringify(failed ? error : whole));
    const events = failed ? [error] : chunksOf(whole).slice(0, reply.truncated ? 1 : undefined);
    outgoing.end(
      events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("") +
        (reply.truncated ? "" : "data: [DONE]\n\n"),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    url,
    model: modelAt({ url, key: "scripted-key", model: "scripted" }),
    env: { SKILLGAUGE_MODEL_URL: url, SKILLGAUGE_MODEL_KEY: "scripted-key", SKILLGAUGE_MODEL: "scripted" },
    requests,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

function chunksOf({ choices: [{ message, finish_reason }], usage, ...rest }: ReturnType<typeof completion>) {
  const half = Math.ceil((message.content?.length ?? 0) / 2);
  const deltas = [{ content: message.content?.slice(0, half) }, { ...message, content: message.content?.slice(half) }];
  return [
    ...deltas.map((delta) => ({ ...rest, choices: [{ index: 0, delta }] })),
    { ...rest, choices: [{ index: 0, delta: {}, finish_reason }] },
    { ...rest, choices: [], usage },
  ];
}

function completion(reply: Exclude<ScriptedReply, string>, model: string, index: number) {
  const { usage = { input: 100, output: 20 }, toolCalls } = reply;
  const message = {
    role: "assistant",
    content: reply.json === undefined ? (reply.text ?? null) : JSON.stringify(reply.json),
    tool_calls: toolCalls?.map((call, position) => ({
      id: `call_${index}_${position}`,
      index: position,
      type: "function",
      extra_content: reply.signature && { google: { thought_signature: reply.signature } },
      function: { name: call.name, arguments: JSON.stringify(call.arguments) },
    })),
  };
  return {
    id: `chatcmpl-${index}`,
    object: "chat.completion",
    created: 0,
    model,
    choices: [{ index: 0, message, finish_reason: reply.finishReason ?? (toolCalls ? "tool_calls" : "stop") }],
    usage: usage
      ? { prompt_tokens: usage.input, completion_tokens: usage.output, total_tokens: usage.input + usage.output }
      : undefined,
  };
}
