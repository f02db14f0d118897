import { isUserOnly } from "@/lib/decoding/skills/skill-document";
import { hasHeading, inDescription, sentencesMatching } from "../../body";
import type { Rule } from "../../rule";
import { ADVICE } from "../../score";

const SAYS_WHEN =
  /\b(?:when(?:ever)?|trigger\w*|invoke[ds]?|activat\w+|if (?:the user|you|asked)|(?:use[ds]?|useful|ideal|best|apply|suited|intended|designed|load)(?: (?:this|it)(?: skill)?)? (?:for|to|on|before|after|during|while|in|if|at|proactively)|for (?:tasks|requests|questions))\b/i;

export const noTrigger: Rule = {
  id: "no-trigger",
  dimension: "completeness",
  summary: "The description, which is all that an agent sees before it loads a skill, does not say when to use it.",
  fix: 'End the description with the situations that call for the skill: "Use when…".',
  weight: ADVICE,
  *check(subject) {
    const { description, fields, defects } = subject.document;
    if (isUserOnly(subject.document) || defects.some(({ kind }) => kind === "cut-by-comment")) return;
    if (!subject.english || fields.when_to_use || (fields.description && SAYS_WHEN.test(description))) return;
    const inText =
      hasHeading(subject, /\bwhen to\b|use (?:cases|when)|trigger/i) ||
      sentencesMatching(subject, /\buse (?:this(?: skill)? |it )?when/i) > 0;
    yield inText
      ? inDescription(subject, "Only the body says when to use the skill; the description does not.")
      : inDescription(subject, "Nothing says when to use the skill.");
  },
};
