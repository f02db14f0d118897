import type { Model, Reply } from "./protocols";

type Stream = Awaited<ReturnType<Model["doStream"]>>["stream"];
type Prose = Extract<Reply["content"][number], { type: "text" | "reasoning" }>;

/** A streamed reply as a whole one. `onContent` hears of each piece; a keep-alive is none. Throws the stream's error. */
export async function collectStream(stream: Stream, onContent: () => void): Promise<Reply> {
  const content: Reply["content"] = [];
  const open = new Map<string, Prose>();
  let ending: Pick<Reply, "finishReason" | "usage"> | undefined;
  for await (const part of stream as ReadableStream as unknown as AsyncIterable<StreamPart>) {
    if (part.type === "error") throw part.error;
    if (part.type === "finish") ending = part;
    if (part.type === "tool-call") content.push(part);
    if (part.type === "tool-call" || ("delta" in part && part.delta)) onContent();
    const type = /^(text|reasoning)-/.exec(part.type)?.[1] as Prose["type"] | undefined;
    if (!type || !("id" in part)) continue;
    const key = `${type} ${part.id}`;
    const prose: Prose = open.get(key) ?? { type, text: "" };
    if (!open.has(key)) content.push(prose);
    if ("delta" in part) prose.text += part.delta;
    // Signatures come here, and a provider refuses a later turn without them.
    if ("providerMetadata" in part && part.providerMetadata) prose.providerMetadata = part.providerMetadata;
    if (part.type.endsWith("-end")) open.delete(key);
    else open.set(key, prose);
  }
  if (!ending || (ending.finishReason.unified === "other" && !ending.finishReason.raw))
    throw new Error("The reply ended before it was finished.");
  return { content, finishReason: ending.finishReason, usage: ending.usage, warnings: [] };
}

type StreamPart = Stream extends ReadableStream<infer Part> ? Part : never;
