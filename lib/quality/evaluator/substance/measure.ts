import { baseName } from "@/lib/decoding/skills/file-tree";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { tokenize } from "@/lib/search/tokenize";
import { readBlocks } from "../blocks";
import { isScript } from "../languages";
import type { Subject } from "../subject";
import { type Role, type Statement, statementsOf } from "./statements";
import { FILLER, isSubjectWord } from "./vocabulary";

export interface Substance {
  /** Different words of its own subject, in statements that tell an agent something. */
  details: number;
  /** The same, in the bundled files that SKILL.md points to. */
  bundled: number;
  /** All its words but the small ones, repeats included. */
  words: number;
  /** How many of `words` stand in statements that tell something. */
  telling: number;
  /** How many stand in plain instructions that touch a subject, though with too few of its words to tell. */
  plain: number;
  /** How many such instructions there are. */
  plainSteps: number;
  /** How many only praise, or stand in for a detail. */
  filler: number;
  /** Statements that tell something and give a command. */
  commands: number;
  /** How many words stand in the others, by what those are. */
  idle: Record<Exclude<Role, "instruction" | "code"> | "name" | "generic", number>;
  /** The first instruction that would fit any job. */
  sample?: Statement;
}

/** The terms that an agent has already met: in the name, in the description and in earlier statements. */
type Known = Record<"named" | "described" | "seen", Set<string>>;

/** Past this many details, nothing more can change the verdict. */
const PLENTY = 400;
const MOST_BUNDLED_CHARS = 100_000;
/** What pointing to a file of its own is worth, whatever is in it. */
const POINTER = 10;
const MOST_POINTERS = 4;

const SPAN = /`([^`]+)`/g;
const ADDRESS = /\bhttps?:\/\/[^\s)>`]+|\]\([^)]*\)/g;
const COMMAND = /^\/[a-z][\w:-]+|^[\w./-]+ [\w./"'$<-]/;
/** A name in backticks that the sentence does something with, as opposed to one that is only dropped in. */
const NAME_IN_USE = /\b(?:run|use|using|via|call|set|read|see|in|with|from|to)\W{1,4}`|^\W*`/i;

/** What a skill gives an agent that it lacked. Marks such as backticks and digits count for nothing in themselves. */
export function measureSubstance(subject: Subject): Substance {
  const { name, document, blocks, texts, files } = subject;
  const title = blocks[0]?.type === "heading" ? (blocks[0].lines[0] ?? "") : "";
  const named = new Set(tokenize(`${name} ${title.slice(0, 80)}`));
  // Without front matter, the description is only the body's first paragraph.
  const described = new Set(document.fields.description ? tokenize(document.description.slice(0, 2000)) : []);
  const known = { named, described, seen: new Set<string>() };
  const pointedTo = files
    .map(({ path }) => path)
    .filter((path) => path !== MAIN_FILE && !/licen[cs]e/i.test(path) && pointsTo(document.body, path));
  const substance = tally(statementsOf(blocks), known);
  let room = MOST_BUNDLED_CHARS;
  substance.bundled = POINTER * Math.min(pointedTo.length, MOST_POINTERS);
  for (const { path, text, language } of texts) {
    if (room <= 0 || !pointedTo.includes(path)) continue;
    const part = text.slice(0, room);
    room -= part.length;
    const read = isScript(language)
      ? [{ type: "code" as const, line: 1, lines: part.split("\n"), depth: 0 }]
      : readBlocks(part);
    substance.bundled += tally(statementsOf(read), known).details;
  }
  return substance;
}

function pointsTo(body: string, path: string): boolean {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const text = body.slice(0, MOST_BUNDLED_CHARS);
  return (
    text.includes(baseName(path)) ||
    (folder !== "" && [" ", "`", ")", "<", "*", "{"].some((end) => text.includes(folder + end)))
  );
}

function tally(statements: Iterable<Statement>, { named, described, seen }: Known): Substance {
  const idle = { persona: 0, advert: 0, keywords: 0, name: 0, generic: 0 };
  const substance: Substance = {
    details: 0,
    bundled: 0,
    words: 0,
    telling: 0,
    plain: 0,
    plainSteps: 0,
    filler: 0,
    commands: 0,
    idle,
  };
  const isOwn = (term: string): boolean => isSubjectWord(term) && !named.has(term);
  const touched = new Set<string>();
  for (const statement of statements) {
    if (substance.details > PLENTY) break;
    const text = statement.role === "code" ? statement.text : statement.text.replace(ADDRESS, " ");
    const terms = tokenize(text).filter((term) => !/^\d+$/.test(term));
    substance.words += terms.length;
    substance.filler += terms.filter((term) => FILLER.has(term)).length;
    if (statement.role !== "instruction" && statement.role !== "code") idle[statement.role] += terms.length;
    else if (terms.length >= 4 && terms.filter((term) => described.has(term)).length >= terms.length * 0.9)
      idle.name += terms.length;
    else if (
      tells(
        statement.role,
        text,
        terms.filter((term) => !named.has(term)),
        isOwn,
      )
    ) {
      substance.telling += terms.length;
      if (statement.role === "code" || hasCommand(text)) substance.commands++;
      for (const term of terms.filter(isOwn)) {
        if (!seen.has(term)) substance.details++;
        seen.add(term);
      }
    } else {
      // A template says its topic in every line, so a word makes only one line plain, and none if it is the description's.
      const said = statement.role === "instruction" ? plainlySaid(text, isOwn) : [];
      if (said.some((term) => !described.has(term) && !touched.has(term))) {
        substance.plain += terms.length;
        substance.plainSteps++;
        for (const term of said) touched.add(term);
      }
      idle[terms.filter((term) => named.has(term)).length * 3 >= terms.length ? "name" : "generic"] += terms.length;
      if (terms.length >= 3 && statement.role === "instruction") substance.sample ??= statement;
    }
  }
  return substance;
}

/** The subject words, outside backticks, of a sentence with no praise. A bare keyword is too short to be a sentence. */
function plainlySaid(text: string, isOwn: (term: string) => boolean): string[] {
  const spoken = tokenize(text.replace(SPAN, " "));
  return spoken.length < 3 || spoken.some((term) => FILLER.has(term)) ? [] : spoken.filter(isOwn);
}

function hasCommand(text: string): boolean {
  return [...text.matchAll(SPAN)].some(([, span = ""]) => COMMAND.test(span));
}

/** A statement tells something when its own words, and not only what is set in backticks, belong to a subject. */
function tells(role: Role, text: string, terms: string[], isOwn: (term: string) => boolean): boolean {
  const filler = terms.filter((term) => FILLER.has(term)).length;
  const own = new Set(terms.filter(isOwn)).size;
  if (role === "code") return own > filler;
  const outside = tokenize(text.replace(SPAN, " "));
  const spoken = new Set(outside.filter(isOwn)).size;
  const ordersSpan =
    !outside.some((term) => FILLER.has(term)) && own > 0 && (hasCommand(text) || NAME_IN_USE.test(text));
  return ordersSpan || (spoken > filler && own >= 2 && own * 4 >= terms.length);
}
