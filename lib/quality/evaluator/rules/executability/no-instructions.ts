import { inBody } from "../../body";
import type { Rule } from "../../rule";
import { FATAL } from "../../score";

const STAND_IN =
  /^\W*(?:(?:todo|tbd|fixme|wip|coming soon|lorem ipsum|to be (?:written|done|added)|placeholder|(?:insert|add|put|write) (?:your )?(?:\w+ ){0,2}(?:here|below))\b.*)?$/i;

export const noInstructions: Rule = {
  id: "no-instructions",
  dimension: "executability",
  summary: "The body is empty, or holds only bare headings and placeholders: there is nothing to follow.",
  fix: "Write the instructions below the front matter.",
  weight: FATAL,
  *check(subject) {
    const says = (line: string): boolean => /[^\0-\x7f]/.test(line) || !STAND_IN.test(line.slice(0, 300));
    const content = subject.blocks.some(({ type, lines }) =>
      lines.some((line) => says(line) && (type !== "heading" || line.split(" ").length > 6)),
    );
    if (!content) yield inBody(subject, "SKILL.md holds no instructions.");
  },
};
