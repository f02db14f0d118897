import { decodeText } from "@/lib/decoding/skills/decode-text";
import { MAIN_FILE, type SkillFile } from "@/lib/decoding/skills/skill-files";
import type { Task } from "@/lib/trials/task-record";
import { clip } from "./clip";

/** One version of a skill under evaluation. */
export interface Subject {
  id: string;
  /** The folder that it is installed as. */
  name: string;
  digest: string;
  description: string;
  files: SkillFile[];
  /** Tasks to use in place of generated ones. */
  suite: Task[] | null;
  /** Tickets, issues or real queries that say how it is used. */
  guidance: string | null;
}

export const DEFAULT_OUT = "skillgauge-eval";

const HOLDS_RUBRICS = new RegExp(
  `^evals?/|(^|/)(${DEFAULT_OUT}/|(tasks|trials)\\.jsonl$|(evals|criteria|benchmark|grading)\\.json$)`,
);
const MOST_CHARS = 60_000;
const MOST_CHARS_A_FILE = 8000;
const MOST_LISTED = 200;

/** Authors keep tests beside a skill, and a solver must not find its rubric there. */
export function installedFiles({ files }: Subject): SkillFile[] {
  return files.filter((file) => !HOLDS_RUBRICS.test(file.path));
}

export function mainText({ files }: Subject): string {
  const main = files.find((file) => file.path === MAIN_FILE);
  return (main && decodeText(main.bytes)?.text) ?? "";
}

/** The skill as the generating model reads it: SKILL.md, then as much of its other files as fits. */
export function skillForModel(subject: Subject): { path: string; text?: string }[] {
  const main = clip(mainText(subject), MOST_CHARS);
  let room = MOST_CHARS - main.length;
  const others = installedFiles(subject).filter((file) => file.path !== MAIN_FILE);
  const listed = others.slice(0, MOST_LISTED).map(({ path, bytes }) => {
    const text = room > 0 ? clip(decodeText(bytes)?.text ?? "", MOST_CHARS_A_FILE) : "";
    room -= text.length;
    return text ? { path, text } : { path };
  });
  return [{ path: MAIN_FILE, text: main }, ...listed];
}
