import { declaredWords } from "../../declarations";
import { AMBIENT_VARIABLES } from "../../known-names";
import { at, type Rule } from "../../rule";

const IN_SHELL = /(?<!\\)\$(?:\{([A-Z][A-Z\d_]{2,60})\}|([A-Z][A-Z\d_]{2,60})\b)/g;
const IN_CODE =
  /(?:\bos\.environ\[|\bos\.(?:environ\.get|getenv)\(|\bprocess\.env\[|\bENV\[)["']([A-Z][A-Z\d_]{2,60})["'][\])](?! or )|\bprocess\.env\.([A-Z][A-Z\d_]{2,60})\b(?! ?(?:\|\||\?\?))/g;
const SET = /\b([A-Z][A-Z\d_]{2,60})(?:\+?=|["']\] ?=|: |:[-=])|\b(?:for|read(?: -\w+)*) ([A-Z][A-Z\d_]{2,60})\b/g;

export const undeclaredVariable: Rule = {
  id: "undeclared-variable",
  dimension: "completeness",
  summary: "An environment variable is needed that the skill neither sets nor explains.",
  fix: "Say what the variable holds and where the user gets it.",
  weight: 200,
  *check(subject) {
    const uses = subject.passages
      .filter(
        ({ file, kind, cautionary }) =>
          !cautionary && kind !== "comment" && (file === "SKILL.md" || !/\.mdx?$/i.test(file)),
      )
      .flatMap((passage) => {
        const code = passage.kind === "prose" ? (passage.text.match(/`[^` ]+ [^`]*`/g) ?? []).join(" ") : passage.text;
        const shell = passage.kind === "prose" || passage.language === "shell";
        return [...code.matchAll(shell ? IN_SHELL : IN_CODE)].map((match) => ({
          passage,
          name: match[1] ?? match[2] ?? "",
        }));
      })
      .filter(({ name }) => !AMBIENT_VARIABLES.test(name));
    if (uses.length === 0) return;
    const known = declaredWords(subject);
    for (const { text } of subject.passages)
      for (const match of text.matchAll(SET)) known.add((match[1] ?? match[2] ?? "").toLowerCase());
    for (const { passage, name } of uses) {
      if (known.has(name.toLowerCase())) continue;
      known.add(name.toLowerCase());
      yield at(passage, `Reads the variable ${name}, which the skill neither sets nor explains.`);
    }
  },
};
