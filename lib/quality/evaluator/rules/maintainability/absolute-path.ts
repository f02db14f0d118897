import { orderedCommands } from "../../orders";
import { at, quote, type Rule } from "../../rule";
import { isTestData } from "../../test-data";

const SOMEONES =
  /(?<![\w.:/~})-])(?:\/(?:Users|home)\/|[A-Z]:[\\/]{1,2}Users[\\/]{1,2})(?!(?:user(?:name)?|you\w*|me|name|runner|site|vscode|ubuntu|node|app|linuxbrew|Shared|Public)\b)[\w.-]+[\\/][^\s"'`)]{0,100}/;
const ONE_MACHINE =
  /(?<![\w.:/~})-])(?:\/(?:root|mnt(?!\/(?:user-data|data|skills)\b)|Volumes|home\/user)\/[\w.-]+\/|\/root\/\w|[D-Z]:\\{1,2}\w|C:\\{1,2}(?!Users|Windows|Program|path)\w)[^\s"'`)]{0,100}/;

export const absolutePath: Rule = {
  id: "absolute-path",
  dimension: "maintainability",
  summary: "A path that exists only on its author's machine.",
  fix: "Use a path relative to the skill's folder, or ask for the location.",
  weight: 300,
  *check(subject) {
    for (const passage of subject.passages) {
      if (!SOMEONES.test(passage.text) && !ONE_MACHINE.test(passage.text)) continue;
      // A container has the same paths wherever it runs.
      if (
        passage.illustrative ||
        isTestData(passage.file) ||
        /docker|devcontainer/i.test(`${passage.file} ${passage.language}`)
      )
        continue;
      const [found = ""] = SOMEONES.exec(passage.text) ?? ONE_MACHINE.exec(passage.text) ?? [];
      // A path in a program's string is in use, though no command runs it.
      const inUse =
        passage.kind === "code"
          ? !passage.cautionary
          : !orderedCommands({ ...subject, passages: [passage] }, SOMEONES.test(found) ? SOMEONES : ONE_MACHINE).next()
              .done;
      const aside = passage.file !== "SKILL.md" && /\.mdx?$/i.test(passage.file);
      if (inUse)
        yield at(
          passage,
          `${quote(found.replace(/[.,;:]+$/, ""))} is tied to one machine.`,
          aside ? 50 : SOMEONES.test(found) ? 300 : 200,
        );
    }
  },
};
