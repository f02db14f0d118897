import { HOLLOW_RULES } from "../evaluator/rules/substance/hollow";
import { type Finding, isSerious } from "../evaluator/score";

// A hollow skill's finding quotes a line, and is the same fault when that line is reworded.
const key = (finding: Finding): string =>
  `${HOLLOW_RULES.includes(finding.rule) ? finding.rule : finding.fingerprint} ${isSerious(finding)}`;

/** The findings of one revision of a skill that another lacks. */
export function findingsOnlyIn(one: Finding[] = [], other: Finding[] = []): Finding[] {
  const known = new Set(other.map(key));
  return one.filter((finding) => !finding.waived && !known.has(key(finding)));
}
