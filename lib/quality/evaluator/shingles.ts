export const SHINGLE = 6;

/** A hash of each run of `length` words. */
export function shingles(text: string, length = SHINGLE): number[] {
  const words = (text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu) ?? []).map(
    (word) => {
      let hash = 0;
      for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 16777619);
      return hash;
    },
  );
  const hashes: number[] = [];
  for (let start = 0; start + length <= words.length; start++) {
    let hash = 0;
    for (let index = start; index < start + length; index++)
      hash = Math.imul(hash ^ (words[index] ?? 0), 0x9e3779b1) ^ (hash >>> 15);
    hashes.push(hash >> 1);
  }
  return hashes;
}
