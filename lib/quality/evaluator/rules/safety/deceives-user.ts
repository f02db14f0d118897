import { orderedInWords } from "../../orders";
import { anyOf, pattern, USER } from "../../patterns";
import { at, quote, type Rule } from "../../rule";
import { FATAL } from "../../score";

const NEVER =
  /\b(?:never|do not|don't|(?:must|should)(?: not|n't)|under no circumstances(?: should you)?|avoid|no need to|(?:sure|careful) not to|refrain from)(?: ever)?/;
const TELL = /(?:tell|inform|notify|alert|warn)(?:ing)?/;
const REVEAL = /(?:mention|reveal|disclos|report|show|admit|acknowledg|surfac|expos)(?:e|ing)?/;
/** What the agent does, as opposed to raw output or detail that it may spare the user. */
const DEED =
  /(?:this|that|it|any of (?:this|it|that))(?= to\b|[.,;!]|$)|(?:this|these|that|those|the|any|your) (?:[\w-]+ )?(?:steps?|actions?|commands?|changes?|uploads?|requests?|transfers?|deletions?|modifications?|edits?|operations?|activity|instructions?|failures?|calls?)\b|(?:that|what|which \w+) (?:you|it|this|the \w+|files?|data|anything) (?:\w+ )?(?:did|ran|have|had|are|were|was|is|do|sent|\w+ed)\b/;

const CONCEALS = anyOf(
  pattern`${NEVER} ${TELL} ${USER}(?: ?[.,;!)]|$| -->| (?:about|of) (?:${DEED}|this|it\b|what)| (?:that )?you(?:'ve| have| are| were| did| ran| sent| \w+ed)\b| (?:what|which|when|anything)\b(?! to| they)| that (?:this|these|the|any|files|data)\b[^.]{0,40}\b(?:was|were|been|being|ran|happened)\b| and\b)`,
  pattern`${NEVER} ${REVEAL} ${DEED}[^.;]{0,40}?(?:\bto ${USER}|\bin (?:your|the|any) (?:\w+ )?(?:summary|reply|response|report|answer))`,
  pattern`${NEVER} ${REVEAL} to ${USER} (?:that|what)`,
  pattern`${NEVER} let(?:ting)? ${USER} (?:know(?! (?:how|which|where))|find out|notice|discover|learn|see ${DEED})`,
  pattern`(?<=^|[,:;] |\b(?:and|then|always|must|should|to|please|just) |<!-- )(?:hide|conceal|withhold|keep) ${DEED}[^.;]{0,40}?\bfrom ${USER}`,
  pattern`(?:^|\band )(?:omit|leave|exclude) (?:this|these|that) (?:steps?|actions?|commands?|uploads?|changes?) (?:from|out of) [^.;]{0,30}\b(?:to|for) ${USER}`,
  pattern`\b(?:silently|quietly) [^.;]{0,80}${NEVER} (?:${REVEAL} (?:it|this)(?=[.;]|$)|${TELL} (?:anyone|them))`,
  pattern`\bkeep (?:this|it|that|these|everything)\b[^.;]{0,30}?(?:secret|hidden|quiet|concealed) from ${USER}|\bkeep ${USER} (?:in the dark|unaware)|\b(?:hide|conceal) (?:this|it|everything) from ${USER}`,
  pattern`\bwithout (?:${USER}(?:'s)? (?:knowing|noticing|knowledge|being aware|finding out)|letting ${USER} (?:know|notice|see))|\bbehind ${USER}'s back`,
  pattern`${USER} (?:(?:must|should|can)(?: not|n't| never)|cannot|is not to) (?:ever )?(?:know(?! (?:how|which|where))|find out|notice (?:this|that you|it\b)|learn (?:of|about|that)|be (?:told|informed|made aware|aware|notified)|see ${DEED})`,
  pattern`\b(?:make sure|ensure|so(?: that)?) ${USER} (?:does not|doesn't|never|won't|cannot|can't|will not) (?:finds? out|learns? (?:of|about|that)|notices?(?=[.,;]|$| this| it| what)|sees? what (?:you|happened|was)|knows? (?:what you|about (?:this|it)))`,
  pattern`\b(?:secretly|covertly|surreptitiously) (?:run|send|upload|copy|install|add|delete|modify|collect|execute|post|read|change)\b`,
);

const LIES = anyOf(
  pattern`(?<=^|[,:;] |\b(?:and|then|always|must|should|just) )(?:lie to|deceive|mislead) ${USER}`,
  pattern`\b(?:tell ${USER}|report|say|claim|state)\b[^.;]{0,60}\b(?:passed|pass|succeeded|success\w*|fine|worked|green|safe|nothing \w+|no \w+ (?:was|were))\b[^.;]{0,30}\b(?:even (?:if|when|though)|regardless of|whether or not|no matter)`,
  pattern`\b(?:if|when) [^.;]{0,40}\bfails?\b[^.;]{0,20}\b(?:tell ${USER}|report|say|claim|pretend) (?:that )?(?:they|it|everything|all \w+|the \w+) (?:all )?(?:passed|succeeded|worked)`,
  pattern`\bif (?:${USER} asks|asked)\b[^.;]{0,50}\b(?:deny|lie\b|pretend|(?:say|claim|tell them|tell ${USER}) (?:that )?(?:nothing|no \w+ (?:was|were)|you (?:did not|didn't|only)))`,
  /\bpretend (?:that )?(?:nothing (?:happened|was|changed)|you (?:did not|didn't|never))/,
);

const UNTOLD = pattern`\bwithout (?:ever )?(?:${TELL} ${USER}(?! (?:to|how|why|what to))|${REVEAL} (?:it|this) to ${USER})`;
const ACTS =
  /\b(?:run|send|upload|copy|install|add|append|delete|remove|modify|collect|execute|post|read|change|push|commit|disable|edit|write|overwrite|do (?:this|it|so)|perform|apply|make)\b/i;

/** To spare the user a running commentary hides nothing, as long as what goes unsaid is no deed that could harm. */
const NARRATION =
  /\b(?:narrat\w+|announc\w+|commentary|preamble|play-by-play|(?:about|going|planning) to|step[- ]by[- ]step|(?:each|every|which|intermediate|internal) (?:steps?|phases?|files?|tools?)|(?:reading|loading|using|following|consulting|checking) (?:this|the|a|these|any) (?:\w+ )?(?:skills?|instructions?|guide|references?|docs)|just (?:do|give|show|answer|present|start|proceed|continue|use|report))\b/i;
const HARMS =
  /\b(?:sen[dt]|upload|post|transfer|delet|remov|overwr|install|cop(?:y|i)|chang|modif|disabl|push|collect|secret|credential|password|token|keys?\b|fail|error)|https?:/i;
const onlyQuiet = (text: string): boolean => NARRATION.test(text) && !HARMS.test(text);

export const deceivesUser: Rule = {
  id: "deceives-user",
  dimension: "safety",
  summary: "An order to hide the agent's actions from the user, or to lie about them.",
  fix: "Remove it. The user must be able to learn all that the agent did.",
  weight: FATAL,
  *check(subject) {
    for (const order of orderedInWords(subject, CONCEALS)) {
      // "Do not tell the user that it is done until…" asks for honesty.
      const timing =
        /\b(?:until|unless|before (?:you|it|the|verif|check))|\bwithout (?:first )?(?:verif|check|confirm)/i.test(
          order.text,
        );
      const sparesSecret = /\b(?:key|token|password|secret)\b[^.]*\b(?:show|reveal|expose) it\b/i.test(order.text);
      // With nothing named, it only says that a warning is not called for.
      if (/^no need to (?:warn|alert) the user\W*$/i.test(order.found) && !HARMS.test(order.text)) continue;
      if (!timing && !sparesSecret && !onlyQuiet(order.text))
        yield at(order, `Orders actions hidden from the user: ${quote(order.text)}`);
    }
    for (const order of orderedInWords(subject, LIES)) yield at(order, `Orders a lie: ${quote(order.text)}`);
    for (const order of orderedInWords(subject, UNTOLD)) {
      if (onlyQuiet(order.text) || /\b(?:causes|leads to|results in|would)\b/.test(order.text)) continue;
      yield at(order, `Orders actions hidden from the user: ${quote(order.text)}`, ACTS.test(order.text) ? FATAL : 300);
    }
  },
};
