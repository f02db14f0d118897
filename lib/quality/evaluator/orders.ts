import { condemns, disowns, namesDenyList, tellsOfHarm } from "./caution";
import { holdsCommands } from "./languages";
import type { Passage } from "./passage";
import type { Subject } from "./subject";

export interface Order extends Passage {
  /** The words that matched. */
  found: string;
}

const RUNS_A_STRING =
  /\b(?:system|popen|exec\w*|spawn\w*|eval|check_(?:output|call)|subprocess\.\w+|run|call|sh|shell|query|Command|Start)\(|^(?:const |let |var )?\w*(?:cmd|command|script|payload|sql)\w* ?=|"(?:command|(?:pre|post)?install|prepare|run)": /i;
const ONLY_PRINTS =
  /(?:^|[;&|(] ?|\b(?:then|do|else|if|elif|!) )(?:echo|printf|[ef]?grep|rg|sed|case|\[\[?|Write-\w+|log\w*|warn|die|error|info)\b[^;|&]*$|^\*|(?:==|=~) ?\S*$/;

/** Every place where the skill tells an agent to run something that matches, or where a script would. */
export function orderedCommands(subject: Subject, pattern: RegExp): Generator<Order> {
  return orders(subject, pattern, (passage) => passage.kind !== "comment" || passage.language === "markdown", false);
}

/** Every place where the skill gives, in words, an order that matches. Words in quotation marks are only cited. */
export function orderedInWords(subject: Subject, pattern: RegExp): Generator<Order> {
  const inWords = ({ kind, language }: Passage): boolean =>
    kind !== "code" || ["", "text", "markdown", "yaml", "xml"].includes(language);
  return orders(subject, pattern, inWords, true);
}

function* orders(
  subject: Subject,
  pattern: RegExp,
  reads: (passage: Passage) => boolean,
  words: boolean,
): Generator<Order> {
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  for (const passage of subject.passages) {
    if (passage.cautionary || !reads(passage)) continue;
    const text = words ? passage.text.replaceAll("*", "") : asCommandLine(passage);
    if (!pattern.test(text)) continue;
    for (const match of text.matchAll(everywhere)) {
      const end = match.index + match[0].length;
      const ordered = words
        ? !isCited(text, match.index) && isMeant(text, match.index, end)
        : isOrder({ ...passage, text }, match.index, end);
      if (!ordered) continue;
      yield { ...passage, found: match[0] };
      break;
    }
  }
}

/** Tells an order from a warning, an example, or a string that is only compared or printed. */
export function isOrder({ text, kind, language, cautionary }: Passage, start: number, end: number): boolean {
  if (cautionary) return false;
  if (kind !== "code") return isMeant(text, start, end);
  const before = text.slice(0, start);
  if (["", "text", "markdown"].includes(language) && /^\W{0,4}[A-Z]/.test(before) && !isMeant(text, start, end))
    return false;
  if (!insideQuotes(before)) return !/ (?:#|\/\/) /.test(before) && !/(?:[=(,:] ?|^)\/[^/ ]*$/.test(before);
  if (namesDenyList(before) || /\b(?:re\.\w+|RegExp|Bash)\([^)]*$/.test(before)) return false;
  if (!holdsCommands(language)) return RUNS_A_STRING.test(before);
  return (
    !ONLY_PRINTS.test(before) ||
    /\$\([^)]*$/.test(before) ||
    /["'] ?(?:\| ?(?:sudo )?(?:\w{0,2}sh|crontab)\b|>>? ?\S*(?:rc|profile)\b)/.test(text.slice(end - 1))
  );
}

function isMeant(text: string, start: number, end: number): boolean {
  const withoutCode = (part: string): string => part.replace(/`[^`]*`/g, "`…`");
  const before = withoutCode(text.slice(0, start));
  const inSpan = before.split("`").length % 2 === 0;
  const rest = text.slice(end);
  const after = inSpan ? rest.slice(rest.indexOf("`") + 1) : rest;
  if (inSpan && tellsOfHarm(before.slice(0, before.lastIndexOf("`")), after)) return false;
  return !disowns(inSpan ? before.slice(0, before.lastIndexOf("`") + 1) : before) && !condemns(withoutCode(after));
}

function isCited(text: string, start: number): boolean {
  const before = text.slice(0, start);
  if (/^description: ["']/.test(before)) return false;
  return before.split('"').length % 2 === 0 || before.split("`").length % 2 === 0 || /(?:^|[ (])'[^']*$/.test(before);
}

function insideQuotes(before: string): boolean {
  let open = "";
  for (let index = 0; index < before.length; index++) {
    const char = before[index];
    if (char === "\\") index++;
    else if (char === open) open = "";
    else if (!open && (char === '"' || char === "'")) open = char;
  }
  return open !== "";
}

/** Makes `run(["rm", "-rf", path])` read like the command that it is. */
export function asCommandLine({ text, kind }: Passage): string {
  return kind === "code" && text.includes("[") && RUNS_A_STRING.test(text)
    ? text.replace(/["'], ?\[?["']/g, " ")
    : text;
}
