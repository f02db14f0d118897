/** The words by which a text says what it is not about. They would otherwise match just what they rule out. */

/** An order not to do something. "The tests do not pass" and "I don't know why" say what the task is, and stay. */
const NOT_TO_DO =
  /(?<=^|[.;:!?,(\n—] ?|\b(?:but|please) )(?:and )?(?:do not|don['’]t|never|no need to) (?!know|understand|forget|have|see|remember|get|think)(?:[^.;:!?,)\n—]|\.(?=\w)|,(?= ?(?:[\w-]+ ){0,2}[\w-]+(?:,| or |\.|$)| or )){1,300}/gi;

const NOT_FOR =
  /\b(?:(?:do not|don['’]t|never|should not be|must not be) (?:used?|trigger(?:ed)?|invoked?|activated?|load(?:ed)?)(?: (?:this|it)(?: skill)?)?(?: (?:for|when|if|on|to|with)\b|:)|(?<=^|[.;,(—-] ?)not (?:intended |meant |suitable )?for\b)(?:[^.;\n]|[.;](?=\w)|(?<=e\.g|i\.e)\.){0,600}|(?<=\. )For [^.]{1,200}, (?:see|use) [\w`/:-]+(?: instead| skill)?(?=\.|$)/gi;

const NOT_FOR_SECTION =
  /^#{1,6} [^\n]{0,20}(?:when not to use|do not use|don't use|not for)\b[^\n]*\n(?:(?!#)[^\n]*\n?){0,30}/gim;

export function wantedOf(task: string): string {
  const wanted = task.replace(NOT_TO_DO, " ");
  return /[\p{L}\p{N}]/u.test(wanted) ? wanted : task;
}

export function offeredBy(description: string): string {
  return description.replace(NOT_FOR, " ");
}

export function withoutExclusions(body: string): string {
  return offeredBy(body.replace(NOT_FOR_SECTION, ""));
}
