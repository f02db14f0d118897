import { count, inBody } from "../../body";
import type { Rule } from "../../rule";

export const longBody: Rule = {
  id: "long-body",
  dimension: "cost_awareness",
  summary: "SKILL.md is over the 500 lines that the specification advises.",
  fix: "Move detail that few tasks need into files under references/, and link to them.",
  weight: 250,
  *check(subject) {
    const lines = subject.document.bodyLine - 1 + subject.document.body.trimEnd().split("\n").length;
    if (lines > 500) yield inBody(subject, `SKILL.md has ${count(lines)} lines.`);
  },
};
