import { declaredWords } from "../../declarations";
import { AMBIENT_VARIABLES } from "../../known-names";
import { at, type Rule } from "../../rule";
import { ADVICE } from "../../score";
import { isTestData } from "../../test-data";

const IN_SHELL = /(?<!\\)\$(?:\{([A-Z][A-Z\d_]{2,60})\}|([A-Z][A-Z\d_]{2,60})\b)/g;
/** Only the forms that fail where it is not set. */
const IN_CODE =
  /\b(?:os\.environ\[|ENV\.fetch\()["']([A-Z][A-Z\d_]{2,60})["'][\])]|\bprocess\.env\.([A-Z][A-Z\d_]{2,60})(?:!(?!=)|\.\w)/g;
const OPTIONAL =
  /(?:-[nzv] "?\$?\{?|\bif ["']|\.get\(["']|getenv\(["'])([A-Z][A-Z\d_]{2,60})|\$\{([A-Z][A-Z\d_]{2,60}):?[-+=?]/g;
/** In a command in SKILL.md, any other name is as likely to be a blank that the agent fills in. */
const SETTING = /(?:KEY|TOKEN|SECRET|PASSWORD|URL|ENDPOINT|DSN)$/;
const SET =
  /\b([A-Z][A-Z\d_]{2,60})(?:\+?=|["']\] ?=|: |:[-=])|\b(?:for|(?:read|local|declare|mapfile)(?: -\w+)*(?: \w+){0,6}?) ([A-Z][A-Z\d_]{2,60})\b/g;

export const undeclaredVariable: Rule = {
  id: "undeclared-variable",
  dimension: "completeness",
  summary: "An environment variable is needed that the skill neither sets nor explains.",
  fix: "Say what the variable holds and where the user gets it.",
  weight: 200,
  *check(subject) {
    const uses = subject.passages
      .filter(
        ({ file, kind, cautionary, illustrative }) =>
          !cautionary &&
          !illustrative &&
          !isTestData(file) &&
          kind !== "comment" &&
          (file === "SKILL.md" || !/\.mdx?$/i.test(file)),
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
      for (const match of [...text.matchAll(SET), ...text.matchAll(OPTIONAL)])
        known.add((match[1] ?? match[2] ?? "").toLowerCase());
    for (const { passage, name } of uses) {
      if (known.has(name.toLowerCase())) continue;
      known.add(name.toLowerCase());
      const needed = passage.file !== "SKILL.md" || (SETTING.test(name) && ["", "shell"].includes(passage.language));
      yield at(
        passage,
        `Reads the variable ${name}, which the skill neither sets nor explains.`,
        needed ? undefined : ADVICE,
      );
    }
  },
};
