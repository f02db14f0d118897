import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import type { Hit } from "./rule";
import type { Subject } from "./subject";

export function inBody({ document }: Subject, message: string, weight?: number): Hit {
  return { file: MAIN_FILE, line: document.bodyLine, message, weight };
}

export function inDescription({ document }: Subject, message: string, weight?: number): Hit {
  return { file: MAIN_FILE, line: document.lineOfField("description"), message, weight };
}

export function hasHeading({ blocks }: Subject, pattern: RegExp): boolean {
  return blocks.some(({ type, lines: [text = ""] }) => {
    const label =
      type === "heading" ? text : /^\*\*[^*]{1,60}\*\*|^[^.:]{1,30}:$/.exec(type === "paragraph" ? text : "")?.[0];
    return label !== undefined && pattern.test(label.slice(0, 200));
  });
}

/** How many sentences of the body match. */
export function sentencesMatching({ main, document }: Subject, pattern: RegExp): number {
  return main.filter(({ kind, line, text }) => kind !== "code" && line >= document.bodyLine && pattern.test(text))
    .length;
}

export function count(amount: number): string {
  return amount.toLocaleString("en-US");
}

/** Rises in a straight line from `least` at `from` to `most` at `to`, in steps of 10. */
export function graded(amount: number, [from, to]: [number, number], [least, most]: [number, number]): number {
  const share = Math.min(1, (amount - from) / (to - from));
  return Math.round((least + share * (most - least)) / 10) * 10;
}
