import { tokenize } from "@/lib/search/tokenize";
import { inDescription } from "../../body";
import type { Rule } from "../../rule";
import { isKeywordList } from "../../substance/statements";

export const stuffedKeywords: Rule = {
  id: "stuffed-keywords",
  dimension: "cost_awareness",
  summary: "The description is a run of keywords with no sentence, or says the same few words over and over.",
  fix: "Say in a sentence or two what the skill does and when to use it.",
  weight: 300,
  *check(subject) {
    if (!subject.english) return;
    const description = subject.document.description.slice(0, 2000);
    const terms = tokenize(description);
    if (terms.length >= 15 && new Set(terms).size < terms.length * 0.35)
      yield inDescription(subject, "The description says the same few words over and over.");
    else if (isKeywordList(description) && !/[.:] /.test(description.slice(0, 300)))
      yield inDescription(subject, "The description is a run of keywords.");
  },
};
