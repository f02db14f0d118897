import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { wrapLanguageModel } from "ai";
import type { Provider } from "./endpoints";

/** An AI SDK model; `modelId` is its name. */
export type Model = ReturnType<typeof wrapLanguageModel>;
export type Call = Parameters<Model["doGenerate"]>[0];
export type Reply = Awaited<ReturnType<Model["doGenerate"]>>;

/** `openai` is the Responses API, and `chat` is chat completions. */
export type Protocol = Provider | "chat";

interface Connection {
  baseURL: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
}

export async function speak(protocol: Protocol, connection: Connection, model: string): Promise<Model> {
  if (protocol === "chat")
    return createOpenAICompatible({ name: "skillgauge", includeUsage: true, ...connection }).chatModel(model);
  // Loaded on demand, since they are large. Given no key, they would read one from the environment.
  const { OWN_PROVIDERS } = await import("./own-providers");
  return OWN_PROVIDERS[protocol]({ ...connection, apiKey: connection.apiKey ?? "none" }, model);
}

/** The SDK files Gemini's signature under the endpoint's name, and looks for it under "google" to send it back. */
export function withSignatures(reply: Reply): Reply {
  const content = reply.content.map((part) => {
    const thoughtSignature = part.providerMetadata?.skillgauge?.thoughtSignature;
    return thoughtSignature ? { ...part, providerMetadata: { google: { thoughtSignature } } } : part;
  });
  return { ...reply, content };
}
