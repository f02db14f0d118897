import { hasHeading, inBody, sentencesMatching } from "../../body";
import type { Rule } from "../../rule";
import { ADVICE } from "../../score";

export const noExample: Rule = {
  id: "no-example",
  dimension: "completeness",
  summary: "There is no example, command or template.",
  fix: "Show one input and the output that it should give.",
  weight: ADVICE,
  *check(subject) {
    if (!subject.english || subject.blocks.some(({ type }) => type === "code")) return;
    if (
      hasHeading(subject, /example|template|sample/i) ||
      sentencesMatching(subject, /\b(?:examples?|e\.g|for instance)\b|`\S+ [^`]+`/i) > 0
    )
      return;
    yield inBody(subject, "The skill shows no example.");
  },
};
