import { hasHeading, inBody, sentencesMatching } from "../../body";
import type { Rule } from "../../rule";
import { ADVICE } from "../../score";

const NUMBERED = /^\W{0,6}(?:(?:step|phase) ?\d|\d{1,2}[.):] )/i;

export const noSteps: Rule = {
  id: "no-steps",
  dimension: "completeness",
  summary: "There is no sequence of steps to follow.",
  fix: "Add a numbered list of what to do, in order.",
  weight: ADVICE,
  *check(subject) {
    const fenced = subject.main.filter(({ kind, text }) => kind !== "prose" && NUMBERED.test(text));
    const numbered = subject.blocks.filter(({ ordered }) => ordered).length + fenced.length;
    if (numbered >= 2 || hasHeading(subject, /^\W{0,4}(?:(?:step|phase|stage) ?\d|\d[.):])/i) || !subject.english)
      return;
    if (sentencesMatching(subject, /^\W{0,4}(?:first|then|next|finally|afterwards|after that|step \d|\[ \])/i) >= 2)
      return;
    const outlined = hasHeading(
      subject,
      /\b(?:steps|workflow|process|procedure|instructions|quick ?start|usage|how to)\b/i,
    );
    yield outlined
      ? inBody(subject, "The procedure is not laid out in ordered steps.")
      : inBody(subject, "The skill gives no steps to follow.");
  },
};
