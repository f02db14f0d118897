import type { Activation, ModelRequest } from "./turn";

/** Close enough for English and code, and the same early and late in a session. */
const CHARACTERS_PER_TOKEN = 4;

export interface Share {
  inputTokens: number;
  outputTokens: number;
  inheritedTokens: number;
  microUsd: number;
}

/** A use that pays for requests from the place `from` on, with `context` tokens there before it. */
export interface Payer {
  from: number;
  context: number;
  share: Share;
}

export const emptyShare = (): Share => ({ inputTokens: 0, outputTokens: 0, inheritedTokens: 0, microUsd: 0 });

/**
 * The context before a skill loaded is the input of the request that asked for it. A typed skill's text is already in
 * its first request, and is taken out by an estimate.
 */
export function contextBefore({ from, invokedBy, text = "" }: Activation, requests: ModelRequest[]): number {
  const first = requests[from];
  const input = first?.passes?.[0] ?? first?.inputTokens ?? 0;
  return invokedBy === "user" ? Math.max(0, input - Math.ceil(text.length / CHARACTERS_PER_TOKEN)) : input;
}

/**
 * Splits each request among the payers active by then, so the shares add up. The request that asks for a further skill
 * is paid by those before it, or their shares would shrink once that skill had loaded.
 */
export function split(requests: ModelRequest[], payers: Payer[]): void {
  for (const [index, request] of requests.entries()) {
    const sharers = payers.filter(({ from }) => from < index || (from === index && from === payers[0]?.from));
    for (const [place, { share, context }] of sharers.entries()) {
      const part = (whole: number): number =>
        Math.floor(whole / sharers.length) + Number(place < whole % sharers.length);
      const reread = (request.passes ?? [request.inputTokens]).reduce(
        (sum, input) => sum + Math.min(input, context),
        0,
      );
      share.inputTokens += part(request.inputTokens);
      share.outputTokens += part(request.outputTokens);
      share.inheritedTokens += part(Math.min(reread, request.inputTokens));
      share.microUsd += part(Math.round((request.costUsd ?? 0) * 1e6));
    }
  }
}
