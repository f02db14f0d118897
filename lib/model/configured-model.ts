import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";
import { AppError } from "@/lib/common/errors";
import { patientFetch } from "./patient-fetch";

/** An AI SDK model; `modelId` is its name. */
export type Model = Exclude<LanguageModel, string>;

export interface Endpoint {
  url: string;
  key?: string;
  model: string;
}

/** The SDK waits 2 s, 4 s, 8 s… after a 429 or a 5xx, or as long as Retry-After asks. Pass it as `maxRetries`. */
export const PROVIDER_RETRIES = 4;

export function modelAt({ url, key, model }: Endpoint): Model {
  const baseURL = url
    .trim()
    .replace(/\/+$/, "")
    .replace(/\/chat\/completions$/, "");
  if (!/^https?:\/\//i.test(baseURL) || !URL.canParse(baseURL)) {
    throw new AppError(
      "invalid",
      "SKILLGAUGE_MODEL_URL must be an http(s) address, such as http://localhost:11434/v1.",
    );
  }
  return createOpenAICompatible({
    name: "skillgauge",
    baseURL,
    apiKey: key || undefined,
    fetch: patientFetch(),
  }).chatModel(model);
}

/** The model that the environment names, or null when it names no endpoint. `name` picks another model there. */
export function configuredModel(name?: string, env: Record<string, string | undefined> = process.env): Model | null {
  const url = env.SKILLGAUGE_MODEL_URL;
  if (!url) return null;
  const model = name || env.SKILLGAUGE_MODEL;
  if (!model)
    throw new AppError("invalid", "SKILLGAUGE_MODEL_URL is set, so SKILLGAUGE_MODEL must name a model there.");
  return modelAt({ url, key: env.SKILLGAUGE_MODEL_KEY, model });
}

export function requireModel(name?: string): Model {
  const model = configuredModel(name);
  if (model) return model;
  throw new AppError(
    "unavailable",
    "No model is configured. Set SKILLGAUGE_MODEL_URL to an OpenAI-compatible endpoint, SKILLGAUGE_MODEL to a model's name and, if it needs one, SKILLGAUGE_MODEL_KEY.",
  );
}
