import { chmod, readdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/common/errors";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { mainBytes, patchedFiles } from "../improve/edit";
import type { LocalSubject } from "./load-subjects";
import { writeWhole } from "./out-folder";

export const patchFile = (out: string): string => path.join(out, `${MAIN_FILE}.patch`);

/** With no patch, that of an earlier run goes, so that the file always holds a proven edit. */
export function writePatch(out: string, patch: string | null): Promise<void> {
  return patch ? writeWhole(patchFile(out), patch) : rm(patchFile(out), { force: true });
}

export async function mainFileOf({ root, name }: LocalSubject): Promise<string> {
  const names = await readdir(root).catch((): string[] => []);
  const found = names.sort().find((each) => each.toLowerCase() === MAIN_FILE.toLowerCase());
  if (!found) throw new AppError("invalid", `--apply needs ${name} in a folder, not an archive.`);
  return realpath(path.join(root, found));
}

/** Changes SKILL.md, unless someone else has since it was read. Returns its path. */
export async function applyPatchTo(subject: LocalSubject, patch: string): Promise<string> {
  const file = await mainFileOf(subject);
  if (!mainBytes(subject).equals(await readFile(file)))
    throw new AppError("conflict", `${file} changed while the edit was tested, so it was not applied.`);
  const part = `${file}.${process.pid}.part`;
  await writeFile(part, mainBytes({ files: patchedFiles(subject.files, patch) }));
  await chmod(part, (await stat(file)).mode);
  await rename(part, file);
  return file;
}
