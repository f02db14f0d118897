import { headsWarnings, namesDenyList } from "./caution";
import { holdsCommands } from "./languages";
import { normalize, type Passage, windows } from "./passage";

export interface CodeSource {
  file: string;
  line: number;
  lines: string[];
  language: string;
  /** Set for a block in a document. In a script, a comment cannot excuse a statement that will run. */
  context?: { lead: string; cautionary: boolean; illustrative: boolean };
}

const COMMENT = /^(?:#(?!!)|\/\/|\/\*|\* |-- |REM |<!--)/;
const MOST_JOINED = 12;

/** One passage to a statement, with continued lines joined. */
export function* codePassages({ file, line, lines, language, context }: CodeSource): Generator<Passage> {
  const block = {};
  const { lead = "", illustrative = false } = context ?? {};
  const shellLike = holdsCommands(language);
  let labelledBad = false;
  let denyListIndent = -1;
  let inDocstring = false;
  for (let index = 0; index < lines.length; index++) {
    const first = index;
    const source = lines[index] ?? "";
    let text = normalize(source).replace(/^\$ /, "");
    if (!text) {
      labelledBad = false;
      continue;
    }
    const docstringMarks = language === "python" ? text.split('"""').length - 1 : 0;
    const opensDocstring: boolean = docstringMarks > 0 && /^r?"""/.test(text);
    const comment =
      COMMENT.test(text) ||
      inDocstring ||
      (opensDocstring && (docstringMarks > 1 || /^\s*(#!.*|.*:)?\s*$/.test(lines[index - 1]?.slice(-200) ?? "")));
    if (comment && docstringMarks % 2 === 1) inDocstring = !inDocstring;
    while (!comment && index - first < MOST_JOINED && index + 1 < lines.length && continues(text, shellLike)) {
      text = `${text.replace(/ ?\\$/, "")} ${normalize(lines[++index] ?? "")}`;
    }
    const indent = source.length - source.trimStart().length;
    if (indent < denyListIndent || (indent === denyListIndent && !/^["'-]/.test(text))) denyListIndent = -1;
    if (!comment && denyListIndent < 0 && namesDenyList(text.slice(0, 120)) && /[[({:]$|, ?$/.test(text))
      denyListIndent = indent;
    if (comment && context)
      labelledBad = headsWarnings(text.slice(0, 300)) || (labelledBad && !/good|safe|instead|correct|✅/i.test(text));
    const remark = context ? / (?:#|\/\/) (.{1,200})$/.exec(text.slice(-300))?.[1] : undefined;
    const listed = denyListIndent >= 0 && /^(?:r?["'`/({[-]|re\.|[\w"']+ ?:)/.test(text);
    const cautionary =
      Boolean(context?.cautionary) || labelledBad || listed || (remark !== undefined && headsWarnings(remark));
    const kind = comment ? "comment" : "code";
    for (const piece of windows(text)) {
      yield { file, line: line + first, text: piece, kind, language, block, lead, cautionary, illustrative };
    }
  }
}

function continues(text: string, shellLike: boolean): boolean {
  if (text.endsWith("\\")) return true;
  if (shellLike) return /(?:\||&&)$/.test(text.slice(-2)) && !text.startsWith("|");
  // A call's arguments, but not the body of a callback.
  const tail = text.slice(-1500);
  return tail.split("(").length > tail.split(")").length && !/(?:=>|\)) ?\{$/.test(tail.slice(-5));
}
