import { chmod, readdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from "diff";
import { AppError } from "@/lib/common/errors";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { mainBytes, patchedFiles } from "../improve/edit";
import type { ImprovementReport } from "../improve/report";
import type { LocalSubject } from "./load-subjects";
import { writeWhole } from "./out-folder";

export const patchFile = (out: string): string => path.join(out, `${MAIN_FILE}.patch`);

/**
 * Its first line, which `git apply` skips, says what it was proven for. With no patch, that of an earlier run goes, so
 * that the file always holds a proven edit.
 */
export function writePatch(
  out: string,
  { patch, skill, version }: Pick<ImprovementReport, "patch" | "skill" | "version">,
): Promise<void> {
  if (!patch) return rm(patchFile(out), { force: true });
  return writeWhole(patchFile(out), `Proven for ${skill} at ${version}\n\n${patch}`);
}

/** Whoever has a patch waiting means that one by `--apply`, not a new edit that they have neither read nor priced. */
export async function checkNoStalePatch(out: string, subject: LocalSubject): Promise<void> {
  const text = await readFile(patchFile(out), "utf8").catch(() => "");
  const [, version] = /^Proven for .* at (\S+)\n/.exec(text) ?? [];
  if (!version || version === subject.digest || isApplied(text, subject)) return;
  throw new AppError(
    "conflict",
    `${subject.name} is no longer what ${patchFile(out)} was proven for, so nothing was run or applied. To look for a new edit, run this without --apply, or delete the patch.`,
  );
}

function isApplied(text: string, subject: LocalSubject): boolean {
  try {
    return applyPatch(mainBytes(subject).toString(), reversePatch(parsePatch(text)) as [StructuredPatch]) !== false;
  } catch {
    // Someone has edited it into something that is no patch.
    return false;
  }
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
