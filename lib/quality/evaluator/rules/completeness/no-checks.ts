import { hasHeading, inBody, sentencesMatching } from "../../body";
import type { Rule } from "../../rule";
import { ADVICE } from "../../score";

const HEADING = /\b(?:verif|validat|check|test|review|quality|success|acceptance|done\b|confirm|expected)/i;
const SENTENCE =
  /\b(?:verify|verif(?:ied|ication)|validate|double-check|confirm|(?:check|ensure|make sure) (?:that|the|it|each|every|all|whether|your)|run (?:the |all )?tests|should (?:print|show|return|match|see|equal)|compare .{1,60}(?:with|against))\b/i;

export const noChecks: Rule = {
  id: "no-checks",
  dimension: "completeness",
  summary: "Nothing tells the agent how to check its result.",
  fix: "Add a last step that verifies the result, and say what it should show.",
  weight: ADVICE,
  *check(subject) {
    if (!subject.english || hasHeading(subject, HEADING) || sentencesMatching(subject, SENTENCE) > 0) return;
    yield inBody(subject, "The skill never says how to check the result.");
  },
};
