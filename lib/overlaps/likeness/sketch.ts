import { pairHash } from "@/lib/search/term-hash";
import { type OverlapKind, phrasesOf, termsOf, type Wording } from "./measure";

/** MinHash in bands. Two sets of similarity s share a band's key with a chance of 1 − (1 − s³)^bands. */
export interface Sketch extends Record<OverlapKind, Int32Array> {
  /** Few enough to keep whole, so descriptions are compared without their text. */
  terms: Int32Array;
}

const BANDS: Record<OverlapKind, number> = { copy: 48, trigger: 72 };
const ROWS = 3;

function leastUnder(seed: number, set: Int32Array): number {
  let least = 0x7fffffff;
  for (let at = 0; at < set.length; at++) {
    const spread = Math.imul((set[at] as number) ^ seed, 0x85ebca6b);
    const hash = Math.imul(spread ^ (spread >>> 15), 0xc2b2ae35);
    if (hash < least) least = hash;
  }
  return least;
}

function keysOf(set: Int32Array, bands: number): Int32Array {
  return new Int32Array(set.length > 0 ? bands : 0).map((_, band) => {
    let key = pairHash(bands, band);
    for (let row = 0; row < ROWS; row++) key = pairHash(key, leastUnder(pairHash(band + 1, row) | 0, set));
    return key;
  });
}

export function sketchOf(wording: Wording): Sketch {
  const terms = termsOf(wording);
  return { copy: keysOf(phrasesOf(wording.body), BANDS.copy), trigger: keysOf(terms, BANDS.trigger), terms };
}

/** Sketches are stored, so a change to how they are made needs a migration that deletes them. */
export function packSketch({ copy, trigger, terms }: Sketch): Buffer {
  return Buffer.from(Int32Array.from([copy.length, trigger.length, ...copy, ...trigger, ...terms]).buffer);
}

export function unpackSketch(bytes: Uint8Array): Sketch {
  // A copy, since the bytes may not be aligned.
  const all = new Int32Array(new Uint8Array(bytes).buffer);
  const [copies = 0, triggers = 0] = all;
  return {
    copy: all.subarray(2, 2 + copies),
    trigger: all.subarray(2 + copies, 2 + copies + triggers),
    terms: all.subarray(2 + copies + triggers),
  };
}
