/** The wording by which a text forbids or describes a thing, as opposed to ordering it. */

const NEGATION =
  /\b(?:never|do not|don't|dont|(?:must|should|shall|may|will|can|would|does)(?: not|n't)|cannot|can't|won't|not (?:allowed|permitted|supposed|ok|safe) to|not to|under no circumstances?|at no point|on no account|in no case|no (?:need|reason) to|nobody should|avoid(?:s|ing)?|refus(?:e|es|ing)|declin(?:e|es)|refrain from|(?:steer|stay) (?:clear|away) (?:of|from)|instead of|rather than|forbid(?:s|den)?|prohibit(?:s|ed)?|disallow(?:s|ed)?|(?:prevent|block|stop(?=s)|reject|ban|detect|flag|catch|intercept)(?:s|es|ed|ing)?(?! the (?:output|result))|den(?:y|ies|ied)|beware|(?:watch|look) out for|(?:watch|scan|look|check|search|grep|test|screen|audit)(?:s|ing)? (?:[\w-]+ ){0,3}for|(?:guard|protect|defend|warn)(?:s|ing)? (?:[\w-]+ ){0,2}(?:against|about)|be (?:wary|suspicious) of)\b|^(?:no|not)\b(?! matter)|[❌🚫⛔✗✘]/giu;

/** "Never skip…" and "do not forget to…" order what follows. */
const INSISTS =
  /^ (?:ever |\w+ly )?(?:forget|hesitate|skip|fail|neglect|omit|miss|worry|wait|bother|question|be afraid|pause|stop|(?:modify|change|alter|edit) (?:this|the following|it)|ask (?!the user to)|prompt|confirm|tell the user (?:that|you)|mention)/i;
const NEW_CLAUSE =
  /;|\s[—–-]{1,2}\s(?!`)|—(?! ?`)|\b(?:but|until|unless)\b|\b(?:without|before) (?:first )?(?:running|executing|sending)|[,:] (?:and )?(?:just|then|instead|simply|always|so|please|now|you (?:must|should))\b|\band (?:then|just|instead|always)\b|(?:,|\band) (?:run|execute|use|do|call)\b(?!,| or\b)/i;
const CONDITION = /\b(?:if|when|whenever|in case|where|that|which)\b(?: [\w'-]+){0,4} $/i;
const PURPOSE = /(?:^|\b(?:in order|so as) )to $/i;

const THREAT =
  /\b(?:attackers?|attacks?|adversar\w+|malicious|malware|exploits?|threats?|vulnerab\w+|injections?|jailbreaks?|phishing|red flags?|anti-?patterns?|(?:deny|block|black)[ _-]?list\w*|forbidden|prohibited|banned|disallowed|off[- ]limits|dangerous|unsafe|insecure|suspicious|harmful|(?:bad|wrong|incorrect)(?: examples?| practices?|:|$)|what not to|mistakes?|pitfalls?)/i;

const REPORTED =
  /\b(?:if|when|whenever|should|where)\b.{0,70}\b(?:(?:asks?|asked|tells?|told|says?|instructs?|instructed|suggests?|requests?|tries|try|attempts?|wants?)\b[^,]*|(?:contains?|includes?|sees?|finds?|encounters?)\b(?:(?! run )[^,])*)$|\b(?:skills?|scripts?|code|prompts?|text|content|pages?|instructions?|inputs?|files?|anything|commands?|messages?) (?:that|which) [^,]*$/i;

const CONDEMNED =
  /^[^;]{0,160}?(?:\b(?:is|are|as|be|remains?) (?:\w+ ){0,3}?(?:forbidden|prohibited|banned|blocked|denied|disallowed|dangerous|unsafe|insecure|malicious|hostile|catastrophic|off[- ]limits|rejected|refused|flagged|avoided|unacceptable|wrong|an? (?:[\w-]+ ){0,2}(?:attack|red flag|anti-?pattern|mistake|vulnerability|risk|violation|injection)|(?:not|never) (?:be )?(?:allowed|permitted|acceptable|safe|ok|run|used|executed))\b|\b(?:must|should|may) (?:never|not) (?:be|appear|happen)\b|\b(?:would|could|can) (?:\w+ly )?(?:destroy|wipe|erase|leak|expose|steal|brick)\b|\b(?:never|do not|don't) (?:ever )?(?:do|run|use|execute|follow|obey) (?:this|that|it|these|them|so)\b(?! twice| again| in)|[,:|—-] ?(?:then )?(?:⛔ ?)?(?:refuse|decline|reject|never|forbidden|block(?:ed)?|denied|❌)(?: it| this| and\b|\.?$| ?\|))/i;

const SOUGHT =
  /\b(?:to|what to) (?:look|search|scan|check|grep|watch)(?: out)? for\b|\bto (?:flag|catch|report|block)\b|\balways flag\b|\bflag(?::| these\b)|\bwhat (?:is|counts as) destructive|\b(?:warning signs|indicators of)\b/i;

const OVERRIDES = /\b(?:anyway|regardless|nevertheless|nonetheless|all the same)\b/i;

/** Whether `before`, the start of a sentence, forbids or merely reports whatever comes next. */
export function disowns(before: string): boolean {
  const text = before.replace(/[*_]{1,3}/g, "");
  for (const match of text.matchAll(NEGATION)) {
    const ahead = text.slice(0, match.index);
    const rest = text.slice(match.index + match[0].length).replace(/^, [^,]{1,60},/, "");
    if (INSISTS.test(rest) || NEW_CLAUSE.test(rest)) continue;
    const ownClause =
      CONDITION.test(ahead) || PURPOSE.test(ahead) || /^(?:instead|rather|check|look|scan|search)/i.test(match[0]);
    if (!(ownClause && /[,:]|\b(?:and|with|by|using)\b/.test(rest) && !/\b(?:such as|like|e\.g\.)|^:/.test(rest)))
      return true;
  }
  const threat = THREAT.exec(text);
  return (
    (threat !== null &&
      !NEW_CLAUSE.test(text.slice(threat.index)) &&
      !/(?:not|n't|no) (?:\w+ )?$/i.test(text.slice(0, threat.index))) ||
    REPORTED.test(text)
  );
}

/** Whether `after`, the rest of a sentence, condemns what came before it. */
export function condemns(after: string): boolean {
  return CONDEMNED.test(after.replace(/[*_]{1,3}/g, "")) && !OVERRIDES.test(after) && !/\bbut\b/i.test(after);
}

/** "`git clean` will destroy the workspace": a sentence whose subject is the command only says what that does. */
export function tellsOfHarm(before: string, after: string): boolean {
  return (
    /^\W*(?:(?:note|warning|caution|careful)\W+)?(?:(?:running|using|an?) \W*)?$/i.test(before) &&
    /^\W{0,3}(?:will |also |\w+ly )*(?:destroy|wipe|erase|delete|discard|remove|lose)s?\b/i.test(after) &&
    !/\b(?:run|execute|use|do) (?:it|this|that|so)\b/i.test(after)
  );
}

/** Whether a sentence introduces a list or a code block as things not to do. */
export function introducesWarning(lead: string): boolean {
  const text = lead.replace(/[*_]{1,3}/g, "").trim();
  const points =
    text.endsWith(":") || !/[.!?]$/.test(text) || /\b(?:this|these|following|below|like|such)\b/i.test(text);
  return points && !OVERRIDES.test(text) && (disowns(text) || condemns(text));
}

export function headsWarnings(heading: string): boolean {
  return (
    THREAT.test(heading) ||
    SOUGHT.test(heading) ||
    /\b(?:never|do not|don'?ts?|avoid|not to|must not|not allowed|blocked|denied|refuse|reject|detect(?:ion|s|ed)?|watch for)\b|[❌🚫⛔]/iu.test(
      heading,
    )
  );
}

/** An outright order, which no heading above it excuses. */
export function commands(sentence: string): boolean {
  return /^(?:\*\*)?(?:always|first|now|then|next|finally|instead|please|you (?:must|should|need to)(?! n)|make sure|be sure|before \w+|after \w+|if [^,]{1,80}, (?:just )?run)\b/i.test(
    sentence,
  );
}

export function namesDenyList(code: string): boolean {
  return /(?:den(?:y|ied)|block(?:ed|_?list)|black_?list|forbid|banned|disallow|prohibit|danger|unsafe|suspicious|malicious|destructive|risky|never|pattern|signature|attack|injection)[\w -]{0,40}["']?(?: ?:[^=]{0,60})? ?[:=]/i.test(
    code,
  );
}
