import { count, graded, inBody } from "../../body";
import type { Rule } from "../../rule";

const ADVISED = 5000;

export const loadedOnUse: Rule = {
  id: "tokens-on-use",
  dimension: "cost_awareness",
  summary:
    "The body, which every use loads, is over 1,000 tokens long. The cost grows to 600 points at the advised 5,000, and 800 at 20,000.",
  fix: "Move detail that few tasks need into files under references/, and link to them.",
  weight: 800,
  *check(subject) {
    const { onUse } = subject.tokens;
    if (onUse <= 1000) return;
    const weight =
      onUse <= ADVISED ? graded(onUse, [1000, ADVISED], [10, 600]) : graded(onUse, [ADVISED, 20_000], [600, 800]);
    yield inBody(subject, `Each use loads ${count(onUse)} tokens.`, weight);
  },
};
