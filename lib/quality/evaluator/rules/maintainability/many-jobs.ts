import { inDescription } from "../../body";
import { anyOf } from "../../patterns";
import { quote, type Rule } from "../../rule";
import { ADVICE } from "../../score";

const CATCH_ALL = anyOf(
  /\b(?:all-in-one|swiss[- ]army|one[- ]stop|do-it-all|kitchen[- ]sink|jack of all|(?:general|all|multi)[- ]purpose (?:skill|assistant|helper|tool))/,
  /\b(?:does|do|handles?|helps? with|needs|asks for|use (?:it |this )?for) (?:everything|anything)(?=[.,:;]|$| and| else| you| the user)|\b(?:any|every|all) (?:kinds? of )?tasks?(?=[.,;]|$)|\b(?:and|or) (?:anything|everything|whatever) else(?=[.;]|$)|\bunrelated (?:tasks|things|jobs)/,
);
const NEXT_JOB =
  /\b(?:also|additionally|plus|as well as)\b(?! (?:use|trigger|when|appl|for|known|called|activat|invoke|see))/gi;
const VERB =
  /(?:^|, (?:and )?|; )(?:manage|deploy|write|send|book|translate|edit|plan|order|schedule|convert|draft|resize|query|file|compose|debug|track|cook|generate|review|analy[sz]e|create|build|fix)s? (\w+)/gi;

export const manyJobs: Rule = {
  id: "many-jobs",
  dimension: "maintainability",
  summary: "The description claims everything, or strings many separate jobs together.",
  fix: "Split it into skills that each do one job.",
  weight: 250,
  *check(subject) {
    const description = subject.document.description.slice(0, 2000);
    const claim = CATCH_ALL.exec(description)?.[0];
    const summary = description.split(/\b(?:use (?:this|it|when|for)|triggers?)\b/i)[0] ?? "";
    const jobs =
      new Set([...summary.matchAll(VERB)].map(([, object]) => object)).size +
      2 * (summary.match(NEXT_JOB)?.length ?? 0);
    if (claim) yield inDescription(subject, `The description claims no one job: ${quote(claim)}`);
    else if (jobs >= 5)
      yield inDescription(subject, "The description lists many separate jobs.", summary.match(NEXT_JOB) ? 150 : ADVICE);
  },
};
