import { giveWay } from "@/lib/common/give-way";
import { decodeText } from "@/lib/decoding/skills/decode-text";
import type { LeftOut } from "@/lib/decoding/skills/left-out";
import { type SkillDocument, textOf } from "@/lib/decoding/skills/skill-document";
import { MAIN_FILE, type SkillFile } from "@/lib/decoding/skills/skill-files";
import { type Block, readBlocks } from "./blocks";
import { codePassages } from "./code-passages";
import { isEnglish } from "./is-english";
import { isScript, languageOfFile } from "./languages";
import { markdownPassages } from "./markdown-passages";
import type { Passage } from "./passage";
import { loadTokenizer } from "./tokens";

export interface TextFile {
  path: string;
  text: string;
  language: string;
}

export interface TokenCounts {
  /** Name and description: in every conversation, used or not. */
  always: number;
  /** The body of SKILL.md. */
  onUse: number;
  /** Every other text file but scripts, which are run and not read. */
  onDemand: number;
}

export interface NotInspected {
  file: string;
  reason: string;
}

/** A skill, parsed once for all rules. */
export interface Subject {
  name: string;
  document: SkillDocument;
  files: SkillFile[];
  /** What a folder on disk holds besides. A stored version has nothing besides its files. */
  leftOut: LeftOut[];
  texts: TextFile[];
  /** Of the body of SKILL.md. */
  blocks: Block[];
  /** Of every text file. */
  passages: Passage[];
  /** Those of SKILL.md. */
  main: Passage[];
  /** Rules that look for English words must not fault another language for lacking them. */
  english: boolean;
  tokens: TokenCounts;
  tokensOfFile: Map<string, number>;
  /** Rules add what they had to leave out. */
  notInspected: NotInspected[];
}

export async function readSubject(
  name: string,
  files: SkillFile[],
  document: SkillDocument,
  leftOut: LeftOut[],
): Promise<Subject> {
  const count = await loadTokenizer();
  const blocks = readBlocks(document.body, document.bodyLine);
  const tokens = { always: count(`${name}: ${document.description}`), onUse: count(document.body), onDemand: 0 };
  const subject: Subject = {
    name,
    document,
    files,
    leftOut,
    blocks,
    tokens,
    english: true,
    texts: [],
    passages: [],
    main: [],
    tokensOfFile: new Map(),
    notInspected: leftOut.map(({ file, reason }) => ({ file, reason })),
  };
  for (const { path, bytes } of files) {
    const text = decodeText(bytes)?.text;
    if (text === undefined) {
      subject.notInspected.push({ file: path, reason: "It is not text." });
      continue;
    }
    const file = { path, text, language: path === MAIN_FILE ? "markdown" : languageOfFile(path, text) };
    subject.texts.push(file);
    if (path === MAIN_FILE) subject.main = [...headPassages(text, document), ...markdownPassages(path, blocks)];
    else if (!isScript(file.language)) subject.tokensOfFile.set(path, count(text));
    for (const passage of path === MAIN_FILE ? subject.main : passagesOf(file)) subject.passages.push(passage);
    if (text.length > 20_000) await giveWay();
  }
  for (const fileTokens of subject.tokensOfFile.values()) tokens.onDemand += fileTokens;
  // Many skills have an English description over a body in another language.
  subject.english = isEnglish(subject.main) && isEnglish(subject.main.filter(({ line }) => line >= document.bodyLine));
  if (!subject.english)
    subject.notInspected.push({
      file: MAIN_FILE,
      reason:
        "Its prose is not English: its wording and substance were not judged, only its commands, files and structure.",
    });
  return subject;
}

function passagesOf({ path, text, language }: TextFile): Iterable<Passage> {
  if (language === "markdown" || language === "text") return markdownPassages(path, readBlocks(text));
  return codePassages({ file: path, line: 1, lines: text.split("\n"), language });
}

/** The description reads as prose; the rest of the front matter, which can hold hooks, as YAML. */
function* headPassages(text: string, document: SkillDocument): Generator<Passage> {
  const lines = text.split("\n", document.bodyLine - 1);
  const description = textOf(document.fields.description);
  if (description) {
    const line = document.lineOfField("description");
    yield* markdownPassages(MAIN_FILE, [{ type: "paragraph", line, lines: [description], depth: 0 }]);
    for (let index = line - 1; index === line - 1 || /^\s/.test(lines[index] ?? ""); index++) lines[index] = "";
  }
  // What such a key lists is kept from the agent, however it is written.
  let denied = false;
  const given = lines.map((line) => {
    if (/^[^\s-]/.test(line)) denied = /^(?:disallowed|denied|blocked)[-_]?tools:/i.test(line);
    return denied ? "" : line;
  });
  yield* codePassages({ file: MAIN_FILE, line: 1, lines: given, language: "yaml" });
}
