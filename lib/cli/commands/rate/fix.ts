import { readdir, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { createTwoFilesPatch } from "diff";
import { AppError } from "@/lib/common/errors";
import { note, plain } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { isMainFile } from "@/lib/decoding/skills/file-tree";
import { findSkills } from "@/lib/decoding/skills/find-skills";
import { openPath } from "@/lib/decoding/skills/open-path";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { mendSkill } from "@/lib/quality/mending/mend-skill";
import { shownPath } from "./report";

const spelledOut = (line: string): string =>
  line.replace(
    /\p{Default_Ignorable_Code_Point}/gu,
    (char) => `<U+${char.codePointAt(0)?.toString(16).toUpperCase()}>`,
  );

/** Mends the skills in a folder where they lie, and shows each diff. It writes nothing outside the folder. */
export async function fixFolder(path: string, show: (diff: string) => void): Promise<void> {
  const upload = await openPath(path);
  if (!upload.root || !("tree" in upload)) throw new AppError("invalid", `--fix needs a folder, and ${path} is none.`);
  const written = new Set<string>();
  for await (const skill of findSkills(upload.tree)) {
    if ("refused" in skill) continue;
    for (const mended of mendSkill(skill)) {
      const folder = join(upload.root, skill.path);
      const file =
        mended.file === MAIN_FILE ? ((await readdir(folder)).sort().find(isMainFile) ?? MAIN_FILE) : mended.file;
      const shown = posix.join(shownPath(upload.root), skill.path, file);
      if ("refused" in mended) note(`Left ${shown} as it is. ${mended.refused}`);
      else {
        await writeFile(join(folder, file), mended.after);
        written.add(shown);
        const diff = createTwoFilesPatch(shown, shown, mended.before, mended.after, undefined, undefined, {
          context: 1,
        });
        show(plain(spelledOut(diff.slice(diff.indexOf("--- ")).replaceAll("\r\n", "\n"))));
      }
    }
  }
  note(written.size > 0 ? `Mended ${plural(written.size, "file")}.` : "There was nothing mechanical to mend.");
}
