import { count, graded, inDescription } from "../../body";
import type { Rule } from "../../rule";

export const alwaysLoaded: Rule = {
  id: "tokens-always",
  dimension: "cost_awareness",
  summary:
    "The name and description, which every conversation loads, are over 100 tokens long. The cost grows to 400 points at 500.",
  fix: "Cut the description to what the skill does and when to use it.",
  weight: 400,
  *check(subject) {
    const { always } = subject.tokens;
    if (always > 100)
      yield inDescription(
        subject,
        `Every conversation loads ${count(always)} tokens for this skill.`,
        graded(always, [100, 500], [30, 400]),
      );
  },
};
