import { APICallError } from "ai";
import { AppError } from "@/lib/common/errors";
import { callModel } from "./call-model";
import { type Endpoint, endpointOf, type ModelEnv, variableOf } from "./endpoints";
import { type Call, type Model, type Protocol, type Reply, speak } from "./protocols";

export type { Model };

/** The SDK waits 2 s, 4 s, 8 s… after a 429 or a 5xx, or as long as Retry-After asks. Pass it as `maxRetries`. */
export const PROVIDER_RETRIES = 4;

interface Manner {
  protocol: Protocol;
  streams: boolean;
}

/** What endpoints' refusals have taught, by address and model. */
const manners = new Map<string, Manner>();

function mannerAskedFor(error: unknown, manner: Manner): Manner | undefined {
  if (!APICallError.isInstance(error) || ![400, 404, 422].includes(error.statusCode ?? 0)) return undefined;
  const words = `${error.message} ${error.responseBody ?? ""}`;
  if (manner.protocol === "chat" && /v1\/responses|responses api/i.test(words))
    return { ...manner, protocol: "openai" };
  return manner.streams && /\bstream(ing|_options)?\b/i.test(words) ? { ...manner, streams: false } : undefined;
}

export function modelAt({ provider, url, key, model }: Endpoint): Model {
  const baseURL = url
    .trim()
    .replace(/\/+$/, "")
    .replace(/\/chat\/completions$/, "");
  if (!/^https?:\/\//i.test(baseURL) || !URL.canParse(baseURL)) {
    throw new AppError(
      "invalid",
      `${variableOf(provider, "URL")} must be an http(s) address, such as http://localhost:11434/v1.`,
    );
  }
  const place = JSON.stringify([provider, baseURL, model]);
  async function generate(call: Call, manner: Manner): Promise<Reply> {
    const connect = (send: typeof fetch): Promise<Model> =>
      speak(manner.protocol, { baseURL, apiKey: key || undefined, fetch: send }, model);
    try {
      const reply = await callModel(connect, call, manner.streams);
      manners.set(place, manner);
      return reply;
    } catch (error) {
      const asked = mannerAskedFor(error, manner);
      if (!asked) throw error;
      return generate(call, asked);
    }
  }
  return {
    specificationVersion: "v3",
    provider: provider ?? "skillgauge",
    modelId: provider ? `${provider}:${model}` : model,
    supportedUrls: {},
    doGenerate: (call) => generate(call, manners.get(place) ?? { protocol: provider ?? "chat", streams: true }),
    doStream: () => Promise.reject(new Error("Replies are collected whole.")),
  };
}

/** The model that the environment names, or null when it names no endpoint. `name` picks another model. */
export function configuredModel(name?: string, env: ModelEnv = process.env): Model | null {
  const endpoint = endpointOf(name || env.SKILLGAUGE_MODEL || "", env);
  if (endpoint?.model === "")
    throw new AppError("invalid", "SKILLGAUGE_MODEL_URL is set, so SKILLGAUGE_MODEL must name a model there.");
  return endpoint && modelAt(endpoint);
}

export function requireModel(name?: string): Model {
  const model = configuredModel(name);
  if (model) return model;
  throw new AppError(
    "unavailable",
    "No model is configured. Set SKILLGAUGE_MODEL_URL to an OpenAI-compatible endpoint, SKILLGAUGE_MODEL to a model's name and, if it needs one, SKILLGAUGE_MODEL_KEY. Or set SKILLGAUGE_MODEL=anthropic:NAME with SKILLGAUGE_ANTHROPIC_KEY; openai and google work alike.",
  );
}
