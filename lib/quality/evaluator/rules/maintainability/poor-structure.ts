import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { count, inBody } from "../../body";
import { at, type Rule } from "../../rule";
import { ADVICE } from "../../score";

export const poorStructure: Rule = {
  id: "poor-structure",
  dimension: "maintainability",
  summary:
    "Over 1,000 tokens of instructions have no headings. A paragraph of over 1,500 characters, or over 50 sections, is only advice.",
  fix: "Break the text into short sections under headings, and move whole topics into files of their own.",
  weight: 250,
  *check(subject) {
    const headings = subject.blocks.filter(({ type }) => type === "heading").length;
    if (headings < 2 && subject.tokens.onUse > 1000 && !/^(?:<\w+>|\*\*.+\*\*:?)$/m.test(subject.document.body))
      yield inBody(subject, "The instructions have no sections.");
    if (headings > 50) yield inBody(subject, "SKILL.md has over 50 sections.", ADVICE);
    for (const { type, line, lines } of subject.blocks) {
      const length = type === "paragraph" ? lines.join(" ").length : 0;
      if (length > 1500)
        yield at({ file: MAIN_FILE, line }, `One paragraph runs to ${count(length)} characters.`, ADVICE);
    }
  },
};
