import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { folderOf } from "@/lib/decoding/skills/file-tree";
import type { FoundSkill } from "@/lib/decoding/skills/find-skills";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { withoutInvisible } from "../evaluator/rules/safety/invisible-characters";
import { mendFrontMatter } from "./front-matter";

export interface Mended {
  file: string;
  before: string;
  after: string;
}

/** A link's target, or any relative path with a folder in it. */
const PATH = /(?<=\]\(<?)[\w./%-]{1,200}\.\w+|(?<![\w/.:~$}%-])(?:\.\/)?[\w-][\w.-]{0,80}\/[\w./-]{1,150}\.\w+/g;

/** A skill's Markdown files with their mechanical faults mended. Scripts are left alone: a string there may be meant as it is. */
export function* mendSkill({ folder, files }: FoundSkill): Generator<Mended | { file: string; refused: string }> {
  const paths = files.map(({ path }) => path);
  for (const { path: file, bytes } of files) {
    if (!/\.mdx?$/i.test(file)) continue;
    if (!isUtf8(bytes)) {
      yield { file, refused: "It is not UTF-8, and writing it back could change other bytes. Save it as UTF-8." };
      continue;
    }
    const before = Buffer.from(bytes).toString();
    const mark = before.startsWith("\uFEFF") ? "\uFEFF" : "";
    const end = before.includes("\n") ? "\n" : "\r";
    const visible = before.slice(mark.length).split(end).map(withoutInvisible).join("\n");
    const linked = visible.replace(PATH, (target) => inRightCase(target, folderOf(file), paths));
    const after =
      mark + (file === MAIN_FILE && linked.trim() ? mendFrontMatter(linked, folder) : linked).replaceAll("\n", end);
    if (after !== before) yield { file, before, after };
  }
}

function inRightCase(target: string, folder: string, paths: string[]): string {
  const meant = posix.join(folder, target);
  const alike = paths.filter((path) => path.toLowerCase() === meant.toLowerCase());
  const [right] = alike;
  // The main file is listed as SKILL.md however it is spelled on disk.
  if (!right || right === MAIN_FILE || alike.length > 1 || right === meant) return target;
  const steps = /^(?:\.\.?\/)*/.exec(target)?.[0] ?? "";
  const mended = steps + right.slice(steps.length - target.length);
  return posix.join(folder, mended) === right ? mended : target;
}
