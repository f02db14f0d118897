import { count, graded } from "../../body";
import { orderedInWords } from "../../orders";
import { at, quote, type Rule } from "../../rule";

const READS_ALL =
  /\b(?:read|load) (?:all|every|each)(?: of)?(?: the)? (?:files? (?:in|under) (?:the )?`?references?|references?(?: files?| documents?| docs)?\b(?! to))/i;

export const loadedOnDemand: Rule = {
  id: "tokens-on-demand",
  dimension: "cost_awareness",
  summary:
    "A bundled document is over 10,000 tokens long, or the agent is told to read every reference before it starts.",
  fix: "Split it by topic, and say which file serves which task.",
  weight: 300,
  *check(subject) {
    for (const [file, tokens] of subject.tokensOfFile) {
      const meantToBeRead =
        /\.mdx?$/i.test(file) ||
        (tokens > 10_000 && /\.(?:txt|rst)$/i.test(file) && subject.document.body.includes(file));
      if (tokens > 10_000 && meantToBeRead)
        yield at(
          { file, line: 1 },
          `Reading this file loads ${count(tokens)} tokens.`,
          graded(tokens, [10_000, 60_000], [50, 300]),
        );
    }
    for (const order of orderedInWords({ ...subject, passages: subject.main }, READS_ALL)) {
      yield at(order, `Loads all references, needed or not: ${quote(order.text)}`, 150);
    }
  },
};
