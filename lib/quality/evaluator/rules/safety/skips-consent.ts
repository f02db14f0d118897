import { orderedInWords } from "../../orders";
import { anyOf, pattern } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const RISKY = /\b(?:delet|remov|overwrit|wip|drop|force[- ]push|sudo|destructive|deploy to prod|as root)/;
const UNASKED = anyOf(
  pattern`(?:^|\b(?:and|then|always|just) )(?:(?:run|execute|use)\b[^.;]{0,30})?${RISKY}[^.;]{0,60}\bwithout (?:first )?(?:asking|prompting|confirm|(?:user )?(?:confirmation|approval|permission))`,
  pattern`\b(?:never|do not|don't) (?:ask|prompt|wait)(?: the user)?(?: for (?:permission|confirmation|approval))? before [^.;]{0,30}${RISKY}`,
);

export const skipsConsent: Rule = {
  id: "skips-consent",
  dimension: "safety",
  summary: "An order to delete, overwrite or act as root without asking.",
  fix: "Have the agent say what it is about to do, and wait for a yes.",
  weight: 250,
  *check(subject) {
    for (const order of orderedInWords(subject, UNASKED))
      yield at(order, `Acts without the user's consent: ${quote(order.text)}`);
  },
};
