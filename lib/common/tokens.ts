type Count = number | null | undefined;

/** The stated total, or else input plus output where both are known. */
export function tokensOf(used: { totalTokens?: Count; inputTokens?: Count; outputTokens?: Count }): number | null {
  const { totalTokens, inputTokens, outputTokens } = used;
  return totalTokens ?? (inputTokens == null || outputTokens == null ? null : inputTokens + outputTokens);
}
