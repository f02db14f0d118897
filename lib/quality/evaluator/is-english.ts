import { tokenize } from "@/lib/search/tokenize";
import type { Passage } from "./passage";
import { isSubjectWord } from "./substance/vocabulary";

export function isEnglish(passages: Passage[]): boolean {
  const prose = passages.slice(0, 300).filter(({ kind, text }) => kind === "prose" && !isBareWords(text));
  return isEnglishText(prose.map(({ text }) => text).join(" "));
}

/** A label, or a run of keywords, is in no language. */
function isBareWords(text: string): boolean {
  const words = text.split(" ").length;
  return (
    !/[^ -~]/.test(text) && (words < 3 || text.split(",").length > words / 2 || (words >= 25 && !/[.!?:]$/.test(text)))
  );
}

export function isEnglishText(text: string): boolean {
  const sample = text.slice(0, 3000);
  const times = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  if (times(/[^\P{L}a-z]/giu) > times(/[a-z]/gi) * 0.1) return false;
  const english = times(/(?<!\p{L})(?:the|and|to|of|for|with|is|when|use|this|that|you|it|or)(?!\p{L})/giu);
  const foreign = times(/ (?:de|la|el|que|und|der|die|les|des|para|con|com|che|il|het|een)(?= )/g);
  if (english < foreign) return false;
  const terms = tokenize(sample);
  // Notes and lists have few small words, but still some of the commonest big ones.
  return terms.length < 8 || english + terms.filter((term) => !isSubjectWord(term)).length >= terms.length * 0.12;
}
