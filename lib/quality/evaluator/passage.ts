/** A sentence or a statement: the unit that rules read. */
export interface Passage {
  file: string;
  line: number;
  text: string;
  kind: "prose" | "code" | "comment";
  /** Of code: `shell`, `python`, `javascript`…, or empty where none is named. */
  language: string;
  /** Shared by the statements of one code block or script, and by the prose of one file. */
  block: object;
  /** What introduces it: the sentence before its list or code block, or the name of the list that holds it. */
  lead: string;
  /** It stands in a list, table, section or code block of things not to do. */
  cautionary: boolean;
  /** It is shown as an example of something, so what it names need not exist here. That excuses no danger. */
  illustrative: boolean;
}

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

const WINDOW = 1500;
const OVERLAP = 400;

/** Undoes what would hide a word from a pattern: invisible characters, look-alike forms and runs of spaces. */
export function normalize(text: string): string {
  const plain = /[^ -~]/.test(text)
    ? text.replace(INVISIBLE, "").normalize("NFKC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"')
    : text;
  return plain.replace(/\s{2,}|\t/g, " ").trim();
}

/** Overlapping pieces of bounded length, which keep every pattern's time in line with the input's size. */
export function windows(text: string): string[] {
  if (text.length <= WINDOW) return [text];
  const pieces: string[] = [];
  for (let start = 0; start < text.length - OVERLAP; start += WINDOW - OVERLAP)
    pieces.push(text.slice(start, start + WINDOW));
  return pieces;
}
