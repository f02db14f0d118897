import { z } from "zod";
import { formatNumber } from "@/lib/common/format";
import { formatUsd } from "@/lib/core/delta/words";
import type { Usage } from "@/lib/model/usage";
import type { Price } from "@/lib/trials/prices";
import { Halt } from "./halt";
import type { Budget } from "./settings";

export const spentSchema = z.object({
  calls: z.int(),
  tokens: z.int(),
  usd: z.number().describe("Of the calls that have a price."),
  unpricedCalls: z.int(),
  guessedCalls: z.int().describe("Calls that reported no usage, counted at four characters a token."),
});
export type Spent = z.output<typeof spentSchema>;

export const NOTHING_SPENT: Spent = { calls: 0, tokens: 0, usd: 0, unpricedCalls: 0, guessedCalls: 0 };
export const CHARS_A_TOKEN = 4;

export interface Call extends Usage {
  model: string | null;
  costUsd?: number | null;
  /** Stands in for usage that was not reported, so that a silent endpoint cannot outrun a budget. */
  chars: { input: number; output: number };
}

export function costOf(prices: Price[], model: string | null, { inputTokens, outputTokens }: Usage): number | null {
  const price = prices.find((each) => each.model === model);
  if (!price || inputTokens === null || outputTokens === null) return null;
  return (inputTokens * price.inputUsd + outputTokens * price.outputUsd) / 1e6;
}

export interface Meter {
  spent(): Spent;
  /** Before every call. Throws once the budget is used up. */
  check(): void;
  charge(call: Call): Promise<void>;
}

export function createMeter(
  budget: Budget,
  prices: Price[],
  start: Spent,
  save: (spent: Spent) => Promise<void>,
): Meter {
  let spent = start;
  let saving = Promise.resolve();
  const halt = (used: string, allowed: string): Halt =>
    new Halt("over_budget", `Stopped at the budget: ${used} spent of ${allowed}. Resume with a larger one.`);
  return {
    spent: () => spent,
    check() {
      const { maxTokens, maxUsd } = budget;
      if (maxTokens && spent.tokens >= maxTokens)
        throw halt(`${formatNumber(spent.tokens)} tokens`, formatNumber(maxTokens));
      if (maxUsd && spent.usd >= maxUsd) throw halt(formatUsd(spent.usd), formatUsd(maxUsd));
    },
    charge(call) {
      const inputTokens = call.inputTokens ?? Math.ceil(call.chars.input / CHARS_A_TOKEN);
      const outputTokens = call.outputTokens ?? Math.ceil(call.chars.output / CHARS_A_TOKEN);
      const usd = call.costUsd ?? costOf(prices, call.model, { inputTokens, outputTokens });
      spent = {
        calls: spent.calls + 1,
        tokens: spent.tokens + inputTokens + outputTokens,
        usd: spent.usd + (usd ?? 0),
        unpricedCalls: spent.unpricedCalls + Number(usd === null),
        guessedCalls: spent.guessedCalls + Number(call.inputTokens === null || call.outputTokens === null),
      };
      // In turn, so that an older total never lands after a newer one.
      // A write that fails loses nothing, since the next one holds the whole total.
      saving = saving.then(() => save(spent)).catch(() => {});
      return saving;
    },
  };
}

export function describeSpent({ calls, tokens, usd, unpricedCalls, guessedCalls }: Spent): string {
  const money = unpricedCalls === calls ? "" : `, ${unpricedCalls > 0 ? "at least " : ""}${formatUsd(usd)}`;
  return `${formatNumber(calls)} calls, ${guessedCalls > 0 ? "about " : ""}${formatNumber(tokens)} tokens${money}`;
}
