import type { ExecutionRecord } from "@/lib/runs/record";

type Tokens = Pick<ExecutionRecord, "inputTokens" | "outputTokens" | "totalTokens">;

/**
 * The counts to keep of those that an agent gives. Agents fill in zeros or guesses where they measured nothing: a zero
 * would make the skill look free, and a total would displace the input and output that the run already has.
 */
export function reportedTokens({ inputTokens, outputTokens, totalTokens }: Tokens, runHasTokens: boolean): Tokens {
  if (runHasTokens) return { inputTokens: undefined, outputTokens: undefined, totalTokens: undefined };
  return {
    inputTokens: inputTokens || undefined,
    outputTokens: inputTokens ? outputTokens : outputTokens || undefined,
    totalTokens: totalTokens || undefined,
  };
}
