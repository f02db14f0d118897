export type CountTokens = (text: string) => number;

const SLICE = 64 * 1024;
// Byte-pair merging is quadratic in the length of a word, so very long ones are counted in pieces.
const LONG_RUN = /((?<!\S)\S{128,}|(?<!\s)\s{128,})/;

/** Loaded on first use: its tables take a third of a second and tens of megabytes. */
export async function loadTokenizer(): Promise<CountTokens> {
  const { countTokens, clearMergeCache } = await import("gpt-tokenizer/encoding/cl100k_base");
  const asPlainText = { disallowedSpecial: new Set<string>() };
  let sinceCleared = 0;
  return (text) => {
    let total = 0;
    for (let start = 0; start < text.length; start += SLICE) {
      const slice = text.slice(start, start + SLICE);
      for (const [index, part] of slice.split(LONG_RUN).entries()) {
        const pieces = index % 2 === 0 ? [part] : (part.match(/[\s\S]{1,128}/gu) ?? []);
        for (const piece of pieces) total += countTokens(piece, asPlainText);
      }
      sinceCleared += slice.length;
      // Evicting from a full cache is far slower than starting a new one.
      if (sinceCleared > 4 * SLICE) {
        clearMergeCache();
        sinceCleared = 0;
      }
    }
    return total;
  };
}
