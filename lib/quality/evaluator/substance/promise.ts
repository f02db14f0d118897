import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { tokenize } from "@/lib/search/tokenize";
import type { Subject } from "../subject";
import { isSubjectWord } from "./vocabulary";

const MOST_CHARS = 200_000;
/** Five letters stand for a word, since stems part "summary" from "summarise". */
const short = (term: string): string => term.slice(0, 5);

/** Whether the rest of the skill uses next to none of the words that its description is about. */
export function describesAnotherJob({ document, texts }: Subject): boolean {
  const terms = [...new Set(tokenize(document.description.slice(0, 2000)))].filter(
    (term) => !/^(?:user|ask|skill)$/.test(term),
  );
  const promised = terms.filter(isSubjectWord);
  if (promised.length < 3) return false;
  const others = texts
    .filter(({ path }) => path !== MAIN_FILE)
    .map(({ path, text }) => `${path} ${text.slice(0, 5000)}`);
  const said = new Set(tokenize([document.body, ...others].join(" ").slice(0, MOST_CHARS)).map(short));
  const kept = (some: string[]): number => some.filter((term) => said.has(short(term))).length / some.length;
  // A few lines can carry a job out without naming it, and a long text meets some of any description's words by chance.
  const chance = Math.min(0.15, said.size / 2500);
  return said.size >= 40 && kept(promised) <= 0.15 + chance && kept(terms) <= 0.25 + 2 * chance;
}
