import { hasHeading, inBody, sentencesMatching } from "../../body";
import type { Rule } from "../../rule";
import { ADVICE } from "../../score";

const HEADING =
  /\b(?:troubleshoot|errors?\b|fail|pitfalls?|gotchas?|edge cases?|fallback|recover|roll ?back|(?:common|known) (?:issues|problems|mistakes)|limitations|goes wrong|red flags|stuck|when to (?:stop|ask|escalate)|ask for help|escalat|blocke[dr])/i;
const SENTENCE =
  /\b(?:if|when|on|in case|should|unless)\b.{0,80}\b(?:fail\w*|errors?|missing|not (?:found|available|installed|exist|work|match)|unavailable|cannot|can't|unable|times? out|invalid|unclear|ambiguous|empty|wrong|breaks?|non-zero|differs?)\b|\b(?:fall(?:s|ing)? back|otherwise,? (?:stop|ask|report)|stop and ask)/i;

export const noFailureHandling: Rule = {
  id: "no-failure-handling",
  dimension: "completeness",
  summary: "Nothing says what to do when a step fails.",
  fix: "Name the likely failures and, for each, whether to retry, fall back or stop and ask.",
  weight: ADVICE,
  *check(subject) {
    if (!subject.english || hasHeading(subject, HEADING) || sentencesMatching(subject, SENTENCE) > 0) return;
    yield inBody(subject, "The skill never says what to do when something fails.");
  },
};
