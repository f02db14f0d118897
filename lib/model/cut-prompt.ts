import { formatNumber } from "@/lib/common/format";

/** No model's context is smaller, so a lower count says nothing of a cut. */
const SMALLEST_CONTEXT = 1024;
/** Prose and code take 3 to 5. */
const MOST_CHARS_A_TOKEN = 8;
const MOST_WHEN_FULL = 5;
const PLAIN_GROWTH = 1000;

export interface Prompted {
  chars: number;
  /** As the provider reported them. */
  tokens: number | null | undefined;
}

/** Runs of one character, or of spaces, take few tokens. */
export const charsOf = (text: string): number => text.replace(/\s+|\\[nrt]/g, " ").replace(/(.)\1{2,}/g, "$1").length;

/** Says so if the usage shows that the provider read only part of a prompt, as Ollama does past its context. */
export function cutPromptFault(model: string, { chars, tokens }: Prompted, before?: Prompted): string | null {
  if (!tokens || tokens < SMALLEST_CONTEXT) return null;
  const looksFull = [tokens, tokens + 1].some((count) => Number.isInteger(Math.log2(count)));
  const stoppedGrowing = before && chars - before.chars >= PLAIN_GROWTH && tokens <= (before.tokens ?? 0);
  const most = stoppedGrowing && looksFull ? 0 : stoppedGrowing || looksFull ? MOST_WHEN_FULL : MOST_CHARS_A_TOKEN;
  if (chars <= most * tokens) return null;
  return `The prompt was cut: ${model} read only ${formatNumber(tokens)} tokens of it. Give the model a larger context (in Ollama, OLLAMA_CONTEXT_LENGTH).`;
}
