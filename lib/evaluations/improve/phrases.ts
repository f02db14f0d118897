import { runsOf, wordsOf } from "../stages/overlap";

/** So many words in a row are a copy. A shorter text, such as a criterion, is one if it has four and is there whole. */
const [SHORTEST, RUN] = [4, 6];
const WITHHELD = "[withheld]";

function runsIn(text: string): string[] {
  const words = wordsOf(text);
  return Array.from({ length: RUN - SHORTEST + 1 }, (_, index) => runsOf(words, SHORTEST + index)).flat();
}

/** The phrases by which `texts` would be known, less those that stand in `known` too. */
export function phrasesOf(texts: string[], known: string[]): Set<string> {
  const phrases = new Set<string>();
  for (const words of texts.map(wordsOf))
    if (words.length >= SHORTEST) for (const run of runsOf(words, Math.min(RUN, words.length))) phrases.add(run);
  for (const text of known) for (const run of runsIn(text)) phrases.delete(run);
  return phrases;
}

export const phrasesIn = (text: string, phrases: Set<string>): string[] =>
  [...new Set(runsIn(text))].filter((run) => phrases.has(run));

/** A copy of the data, less each text that holds one of the phrases. */
export function withholding<Data>(data: Data, phrases: Set<string>): Data {
  const holds = (text: string): boolean => phrasesIn(text.replace(/\\[nrt]/g, " "), phrases).length > 0;
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" && holds(value) ? WITHHELD : value));
}
