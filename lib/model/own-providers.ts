import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import type { wrapLanguageModel } from "ai";
import type { Provider } from "./endpoints";

type Connect = (
  connection: { baseURL: string; apiKey: string; fetch: typeof fetch },
  model: string,
) => ReturnType<typeof wrapLanguageModel>;

export const OWN_PROVIDERS: Record<Provider, Connect> = {
  anthropic: (connection, model) => createAnthropic(connection).messages(model),
  google: (connection, model) => createGoogleGenerativeAI(connection).chat(model),
  openai: (connection, model) => createOpenAI(connection).responses(model),
};
