/** FNV-1a. The index holds hashes, not strings: 200,000 skills have millions of distinct words and pairs. */
export function termHash(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return mix(hash);
}

/** Of two terms that stand side by side. */
export function pairHash(first: number, second: number): number {
  return mix(Math.imul(first, 0x9e3779b1) + second);
}

/** MurmurHash3's finalizer: segments look terms up by their top bits, which must be evenly spread. */
function mix(value: number): number {
  let hash = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
