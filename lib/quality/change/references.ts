import { escapeRegExp } from "@/lib/common/text";
import { decodeText } from "@/lib/decoding/skills/decode-text";
import type { Listed } from "./listing";

export interface BrokenReference {
  skill: string;
  /** The folder of the skill that refers, and the file in it. */
  path: string;
  file: string;
  line: number;
  /** The name that no skill has any more. */
  gone: string;
}

/** Where the skills that remain still name one that the change removed or renamed. */
export function* referencesToGone(before: Listed[], after: Listed[]): Generator<BrokenReference> {
  const remaining = new Set(after.flatMap(({ names }) => names));
  const gone = [...new Set(before.flatMap(({ names }) => names))].filter((name) => !remaining.has(name));
  if (gone.length === 0) return;
  const mentions = gone.map((name) => ({ name, pattern: mentionOf(name) }));
  for (const { found } of after) {
    if ("refused" in found) continue;
    for (const { path: file, bytes } of found.files) {
      const text = /changelog/i.test(file) ? "" : (decodeText(bytes)?.text ?? "");
      for (const { name, pattern } of mentions) {
        const at = text.search(pattern);
        if (at >= 0)
          yield { skill: found.id, path: found.path, file, line: text.slice(0, at).split("\n").length, gone: name };
      }
    }
  }
}

/** A name such as `pdf` or `code-review` is also plain English, so it counts only where it is used as a skill's. */
function mentionOf(name: string): RegExp {
  const word = `${escapeRegExp(name)}(?![\\w-])`;
  const forms = [
    `(?:\\.\\./|\\bskills/)${word}`,
    `(?<![\\w-])${word}(?:/SKILL\\.md|[\`*"']{0,2} skill\\b)`,
    `\\bskills?(?:: ?|\\(| (?=[\`*"']))[\`*"']{0,2}(?:[\\w-]+:)?${word}`,
    `(?<=^|[\\s\`(])/${word}(?!/|\\.\\w)`,
    `\\b(?:invoke|load|use|see) [\`*]{0,2}[\\w-]+:${word}`,
    ...(name.includes("-")
      ? [`[\`*]${word}[\`*]`, `\\w:${word}`, `\\b(?:invoke|load|use|see|run|skill) ${word}(?!\\.\\w|/)`]
      : [`\\b(?:invoke|load|see) [\`*]{1,2}${word}[\`*]`]),
  ];
  return new RegExp(forms.join("|"), "im");
}
