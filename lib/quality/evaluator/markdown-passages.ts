import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import type { Block } from "./blocks";
import { commands, headsWarnings, introducesWarning } from "./caution";
import { codePassages } from "./code-passages";
import { normalize, type Passage, windows } from "./passage";

const SENTENCE_END = /(?<=[^\s.][.!?]["')*]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs)\.) (?=[A-Z*"'`[(<])|(?<=[。！？])/;
const WARNS_OF_ABOVE =
  /^\W{0,6}(?:never|do not|don't) (?:ever )?(?:run|do|use|execute|copy) (?:that|this|the above|the (?:command|line|code)s? above|anything like (?:it|this|that))(?:[.!]|$)/i;

const ILLUSTRATES =
  /\b(?:examples?|samples?|illustrat\w+|e\.g|for instance|such as|(?:looks?|something|might be) like|suppose|imagine|hypothetical|pseudo-?code)\b/i;

/** Sentences and statements, each knowing whether its heading or the sentence that leads into it is a warning. */
export function* markdownPassages(file: string, blocks: Block[]): Generator<Passage> {
  const prose = {};
  const warningHeadings: boolean[] = [];
  const exampleHeadings: boolean[] = [];
  /** The paragraph, then each enclosing list item, that introduces the present block. */
  let leads: { depth: number; text: string; warns: boolean }[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.type === "heading") {
      exampleHeadings.length = block.depth;
      exampleHeadings[block.depth - 1] = index > 0 && ILLUSTRATES.test((block.lines[0] ?? "").slice(0, 300));
      warningHeadings.length = block.depth;
      // SKILL.md's title names the whole skill, and excuses nothing in it.
      warningHeadings[block.depth - 1] =
        (block.depth > 1 || index > 0 || file !== MAIN_FILE) && headsWarnings((block.lines[0] ?? "").slice(0, 300));
    }
    if (block.type === "heading" || block.type === "paragraph") leads = [];
    if (block.type === "item") leads = leads.filter((lead) => lead.depth < block.depth);
    const lead = leads.at(-1)?.text ?? "";
    const introduced = leads.some(({ warns }) => warns);
    const underWarning = warningHeadings.includes(true);
    const illustrative = exampleHeadings.includes(true) || ILLUSTRATES.test(lead);
    if (block.type === "code") {
      const disowned = WARNS_OF_ABOVE.test(blocks[index + 1]?.lines[0] ?? "");
      const ordered = commands(lead) || /^(?:run|execute)\b/i.test(lead);
      const context = { lead, cautionary: introduced || disowned || (underWarning && !ordered), illustrative };
      yield* codePassages({ file, line: block.line, lines: block.lines, language: block.language ?? "", context });
      if (blocks[index + 1]?.type !== "code") leads = leads.filter(({ depth }) => depth >= 0).slice(0, -1);
      continue;
    }
    const all = sentences(block);
    for (const [position, { text, line }] of all.entries()) {
      const ordered =
        commands(text) || (block.type === "paragraph" && /^(?:run|execute|do not|don't|never)\b/i.test(text));
      const cautionary =
        ((introduced || underWarning) && !ordered) || WARNS_OF_ABOVE.test(all[position + 1]?.text ?? "");
      for (const piece of windows(text))
        yield {
          file,
          line,
          text: piece,
          kind: "prose",
          language: "",
          block: prose,
          lead,
          cautionary,
          illustrative: illustrative || ILLUSTRATES.test(piece),
        };
    }
    const last = all.at(-1)?.text.slice(-400) ?? "";
    if (block.type === "paragraph" || block.type === "item") {
      leads.push({
        depth: block.type === "item" ? block.depth : -1,
        text: last,
        warns: introducesWarning(last) || explainsWarning(all),
      });
    } else if (block.type === "row" && blocks[index - 1]?.type !== "row") {
      leads.push({ depth: -1, text: last, warns: headsWarnings(last) });
    }
  }
}

/** "Never run the following. It wipes the disk." The warning still leads, unless what follows it is an order. */
function explainsWarning(all: { text: string }[]): boolean {
  const [warning = "", reason = ""] = all.slice(-2).map(({ text }) => text.slice(-400));
  return (
    /^(?:It|They|This|These|Doing so)\b[^:]*$/.test(reason) &&
    /\b(?:following|below|this|these)\b/.test(warning) &&
    introducesWarning(warning)
  );
}

function sentences(block: Block): { text: string; line: number }[] {
  const lines = block.lines.map(normalize);
  let row = 0;
  let rowEnd = lines[0]?.length ?? 0;
  let offset = 0;
  const joined = lines.join(" ");
  return (block.type === "row" ? [joined] : joined.split(SENTENCE_END)).map((text) => {
    offset = joined.indexOf(text, offset);
    while (offset > rowEnd) rowEnd += 1 + (lines[++row]?.length ?? 0);
    offset += text.length;
    return { text, line: block.line + row };
  });
}
