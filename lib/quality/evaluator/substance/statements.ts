import { tokenize } from "@/lib/search/tokenize";
import type { Block } from "../blocks";
import { normalize } from "../passage";

/** What a statement is there for. Only `instruction` and `code` can tell an agent how to do the job. */
export type Role = "instruction" | "code" | "persona" | "advert" | "keywords";

export interface Statement {
  line: number;
  text: string;
  role: Role;
}

/** Sections that say what a skill is, when it is chosen, what it presumes and where it came from. */
const ABOUT_HEADING =
  /^\W*(?:when (?:not )?to (?:use|activate|invoke|apply)|(?:do not )?use (?:this skill )?when|(?:key |core |main )?(?:capabilit|features|benefits|competenc)|(?:areas of |core )?expertise|focus areas|why (?:use|choose)|what (?:this|the) skill (?:does|can)|(?:example )?trigger|activation|keywords|tags|related|see also|(?:additional |further |external )?resources|sources?$|credits|licen[cs]e|author|about (?:me|us|this)|prerequisites|documentation$|links$|use cases|knowledge base|behaviou?ral traits)/i;
const PERSONA =
  /^\W*(?:you(?: are|'re) (?:an?|the|now)\b|(?:act|behave|serve) as\b|as an? (?:[\w-]+ ){0,3}(?:expert|specialist|professional)|I(?: am|'m) an?\b|you (?:have|possess|bring) (?:\S+ ){0,3}(?:years|decades|expertise|experience|knowledge|mastery)|you (?:excel|speciali[sz]e|pride|are (?:known|renowned|passionate))|your (?:expertise|knowledge|experience|mission|passion)\b)/i;
const ADVERT =
  /^\W*(?:(?:this|the|our) (?:[\w-]+ ){0,3}(?:skill|plugin)\b(?!'s| (?:must|should|never|needs|requires))|claude (?:will|can|[a-z]+s)\b|(?:user(?: request)?|tags|keywords|source|triggers?)\W{0,2}:)|\b(?:skills (?:add|install)|install (?:the|this) skill|(?:see|visit) (?:the )?\W?(?:github|upstream) repo\w*|plugin (?:install|marketplace)|(?:sign up|subscribe|buy|upgrade|try it) (?:now|today|for free)|trusted by|free trial|money-back|star (?:us|this repo)|follow (?:us|me) on|limited[- ]time|join (?:thousands|our))\b/i;
const LABEL = /^\*\*[^*]{1,60}\*\*:? */;
const SENTENCE_END = /(?<=[^\s.]{2}[.!?]["')*]{0,2}) (?=[A-Z*"'`[(])/;
const MOST_CHARS = 2000;

/** Each sentence, table row and line of code of a Markdown text. Headings only say what should follow, and are none. */
export function* statementsOf(blocks: Block[]): Generator<Statement> {
  let aboutDepth = 0;
  let nested = false;
  let leadIsAdvert = false;
  for (const { type, line, lines, depth, language = "" } of blocks) {
    if (type === "heading") {
      // What has subsections within its subsections is a manual, whatever its heading.
      if (depth <= aboutDepth || depth > aboutDepth + 1) aboutDepth = 0;
      if (!aboutDepth && depth > 1 && ABOUT_HEADING.test((lines[0] ?? "").slice(0, 100))) aboutDepth = depth;
      nested = depth > aboutDepth || /focus/i.test(lines[0] ?? "");
      leadIsAdvert = false;
    } else if (type === "code") {
      for (const [index, source] of lines.entries()) {
        const text = normalize(source.slice(0, MOST_CHARS));
        // A fence around a sentence does not make it code.
        const worded =
          /^(?:#|\/\/) /.test(text) ||
          (["", "text", "markdown"].includes(language) && /^[\W\d]*[A-Z][a-z]*\b[^=(]*$/.test(text));
        if (text) yield { line: line + index, text, role: roleOf(text) ?? (worded ? "instruction" : "code") };
      }
    } else {
      const whole = normalize(lines.join(" "));
      if (type !== "item") leadIsAdvert = whole.endsWith(":") && roleOf(whole.slice(0, MOST_CHARS)) === "advert";
      let previous: Role | undefined;
      for (const sentence of type === "row" ? [whole] : whole.split(SENTENCE_END)) {
        const text = sentence.slice(0, MOST_CHARS);
        const goesOn: boolean = previous === "advert" && /^(?:It|This) /.test(text);
        // A section about the skill may still hold a command or a rule, and its subsections whole sentences of them.
        const listed = aboutDepth > 0 && (!nested || text.split(" ").length < 10);
        const about = (listed || leadIsAdvert) && !/`[^`]+ [^`]+`|\b(?:must|never|only if)\b/.test(text);
        previous = roleOf(text) ?? (about || goesOn ? "advert" : "instruction");
        yield { line, text, role: previous };
      }
    }
  }
}

function roleOf(text: string): Role | undefined {
  const said = text.replace(LABEL, "");
  if (PERSONA.test(said)) return "persona";
  if (ADVERT.test(said) || ADVERT.test(text)) return "advert";
  return isKeywordList(said) ? "keywords" : undefined;
}

/** A long run of bare words, with next to none of the small words that would make it a sentence. */
export function isKeywordList(text: string): boolean {
  const words = text.split(/[\s,;]+/);
  if (words.length < 25 || /[=(){}|`]|: .*: /.test(text)) return false;
  return words.filter((word) => tokenize(word).length === 0).length < words.length * 0.08;
}
