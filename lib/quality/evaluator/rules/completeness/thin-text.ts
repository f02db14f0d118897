import { graded, inBody, inDescription } from "../../body";
import type { Rule } from "../../rule";

export const thinText: Rule = {
  id: "thin-text",
  dimension: "completeness",
  summary: "A description under 12 tokens, or instructions under 150, say too little to act on.",
  fix: "Say what the skill does, what it takes in, and what a good result looks like.",
  weight: 200,
  *check(subject) {
    const { always, onUse, onDemand } = subject.tokens;
    if (always < 12) yield inDescription(subject, "The description is too short to choose the skill by.");
    if (onUse < 150 && onDemand < 150)
      yield inBody(subject, `The instructions are only ${onUse} tokens long.`, graded(onUse, [0, 150], [400, 100]));
  },
};
