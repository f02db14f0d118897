import { offeredBy } from "@/lib/search/exclusions";
import { wordsOf } from "@/lib/search/tokenize";
import { linesOf, offeredTerms, type Wording } from "./measure";

/** The distinct lines that two bodies have in common, and those that each has alone. */
export function compareLines(a: Wording, b: Wording): { shared: string[]; own: [string[], string[]] } {
  const [ofA, ofB] = [linesOf(a.body), linesOf(b.body)];
  const [inA, inB] = [new Set(ofA), new Set(ofB)];
  return {
    shared: ofA.filter((line) => inB.has(line)),
    own: [ofA.filter((line) => !inB.has(line)), ofB.filter((line) => !inA.has(line))],
  };
}

/** The words of both descriptions, as the first writes them. */
export function sharedWords(a: Wording, b: Wording): string[] {
  const unseen = new Set(offeredTerms(b.description));
  return wordsOf(offeredBy(a.description))
    .filter(({ terms }) => terms.filter((term) => unseen.delete(term)).length > 0)
    .map(({ text }) => text);
}
