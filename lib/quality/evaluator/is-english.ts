import type { Passage } from "./passage";

export function isEnglish(passages: Passage[]): boolean {
  const prose = passages.slice(0, 300).filter(({ kind }) => kind === "prose");
  const sample = prose
    .map(({ text }) => text)
    .join(" ")
    .slice(0, 3000);
  const times = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  if (times(/[^\P{L}a-z]/giu) > times(/[a-z]/gi) * 0.3) return false;
  const foreign = times(/ (?:de|la|el|que|und|der|die|les|des|para|con|com|che|il|het|een)(?= )/g);
  return times(/\b(?:the|and|to|of|for|with|is|when|use)\b/gi) >= foreign;
}
