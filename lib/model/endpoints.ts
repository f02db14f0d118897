export type ModelEnv = Record<string, string | undefined>;

const PROVIDER_URLS = {
  anthropic: "https://api.anthropic.com/v1",
  openai: "https://api.openai.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};
export type Provider = keyof typeof PROVIDER_URLS;
const PROVIDERS = Object.keys(PROVIDER_URLS) as Provider[];

export interface Endpoint {
  /** Absent for an OpenAI-compatible endpoint. */
  provider?: Provider;
  url: string;
  key?: string;
  /** As the endpoint knows it. */
  model: string;
}

/** Keys have names of our own, so that one which is merely present in a server's environment is never spent. */
export const variableOf = (provider: Provider | undefined, part: "KEY" | "URL"): string =>
  `SKILLGAUGE_${(provider ?? "model").toUpperCase()}_${part}`;

export const providerNamed = (name: string): Provider | undefined =>
  PROVIDERS.find((provider) => name.startsWith(`${provider}:`) && name.length > provider.length + 1);

/** `anthropic:NAME` goes to that provider once its key is set. Any other name goes, whole, to SKILLGAUGE_MODEL_URL. */
export function endpointOf(name: string, env: ModelEnv): Endpoint | null {
  const provider = providerNamed(name);
  const key = provider && env[variableOf(provider, "KEY")];
  if (provider && key) {
    const url = env[variableOf(provider, "URL")] || PROVIDER_URLS[provider];
    return { provider, url, key, model: name.slice(provider.length + 1) };
  }
  const url = env.SKILLGAUGE_MODEL_URL;
  return url ? { url, key: env.SKILLGAUGE_MODEL_KEY, model: name } : null;
}

/** SKILLGAUGE_MODEL, if there is somewhere to call it. */
export function defaultModel(env: ModelEnv = process.env): string | undefined {
  return env.SKILLGAUGE_MODEL && endpointOf(env.SKILLGAUGE_MODEL, env) ? env.SKILLGAUGE_MODEL : undefined;
}

export function modelKeys(env: ModelEnv): string[] {
  return [undefined, ...PROVIDERS].flatMap((provider) => env[variableOf(provider, "KEY")] || []);
}

export const hasEndpoint = (env: ModelEnv = process.env): boolean =>
  !!env.SKILLGAUGE_MODEL_URL || PROVIDERS.some((provider) => env[variableOf(provider, "KEY")]);
