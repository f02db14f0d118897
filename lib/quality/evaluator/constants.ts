import type { Passage } from "./passage";

const LITERAL = /^ ?(?:[rb]?"[^"$`]*"|[rb]?'[^']*'|`[^`$]*`) ?(?:[,);]|$)/;

/** Whether all that a file ever puts in a variable is written out in it: by assignment, or as a function's first argument. */
export function holdsOnlyConstants(name: string, statements: Passage[]): boolean {
  const texts = statements.filter(({ kind }) => kind === "code").map(({ text }) => text);
  const after = (pattern: RegExp): string[] =>
    texts.flatMap((text) => [...text.matchAll(pattern)].map((match) => text.slice(match.index + match[0].length)));
  const takes = new RegExp(`\\b(?:def|function) (\\w+)\\(${name}\\b`);
  const functions = texts.flatMap((text) => takes.exec(text)?.[1] ?? []);
  const calls = functions.map((called) => after(new RegExp(`(?<!def |function |[\\w.])${called}\\b(?! ?=)\\(?`, "g")));
  const values = [...after(new RegExp(`(?<![\\w.])${name} ?\\+?=(?!=)`, "g")), ...calls.flat()];
  const filled = new RegExp(`\\b(?:for|read(?: -\\w+)*|as) ${name}\\b|\\b(?:def|function) \\w+\\([^)]*, ?${name}\\b`);
  return (
    values.length > 0 &&
    calls.every((given) => given.length > 0) &&
    values.every((value) => LITERAL.test(value)) &&
    !texts.some((text) => filled.test(text))
  );
}
