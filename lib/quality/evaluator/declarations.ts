import type { Subject } from "./subject";

const MANIFEST =
  /(?:^|\/)(?:requirements[\w.-]*\.txt|pyproject\.toml|package\.json|environment\.ya?ml|Pipfile|Gemfile|\.env\.\w+)$/;
const DECLARES = /\b(?:install|add|npx|uvx|pipx|requires?|dependencies|--with|export|which|command -v)\b/i;

/** Each word, in lower case, of the places that tell a reader what the skill needs: prose, comments, install lines. */
export function declaredWords(subject: Subject): Set<string> {
  const words = new Set<string>();
  for (const { file, line, kind, language, text } of subject.passages) {
    const inHead = file === "SKILL.md" && line < subject.document.bodyLine;
    const declares =
      inHead || MANIFEST.test(file) || (DECLARES.test(text) && (kind !== "code" || language !== "javascript"));
    if (!declares && (kind === "code" || !/\.md$/i.test(file))) continue;
    // "Run `tool --flag`" uses a tool and says nothing of needing it.
    const said = declares ? text : text.replace(/`[^` ]+ [^`]*`/g, "");
    for (const word of said.toLowerCase().match(/\w[\w-]*/g) ?? []) {
      words.add(word.replaceAll("-", "_"));
      if (word.includes("-")) for (const part of word.split("-")) words.add(part);
    }
  }
  return words;
}
