import { at, quote, type Rule } from "../../rule";
import { ADVICE } from "../../score";

const OUTSIDE = /\]\((\.\.\/[^\s)]{1,200})\)/;
const OTHER_SKILL = /\/(?:SKILL\.md)?(?:#.*)?$|^\.\.\/[\w-]+$/i;

export const outsideReference: Rule = {
  id: "outside-reference",
  dimension: "maintainability",
  summary:
    "A link leaves the skill's folder, and so breaks when the skill is installed alone. A link to another skill is only advice.",
  fix: "Copy the file into the skill, or name the other skill in place of its path.",
  weight: 250,
  *check({ main }) {
    for (const passage of main) {
      const target =
        passage.kind === "prose" && !passage.illustrative
          ? OUTSIDE.exec(passage.text.replace(/`[^`]*`/g, ""))?.[1]
          : undefined;
      if (target)
        yield at(passage, `${quote(target)} lies outside the skill.`, OTHER_SKILL.test(target) ? ADVICE : undefined);
    }
  },
};
