import { existsSync, realpathSync } from "node:fs";
import path from "node:path";

/** A folder and all those above it. */
export function upFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upFrom(parent)];
}

/** The skills of one name under these folders, each once however it is linked. */
export function foldersNamed(name: string, roots: string[]): string[] {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(name)) return [];
  const found = roots
    .map((root) => path.join(root, name))
    .filter((folder) => existsSync(path.join(folder, "SKILL.md")));
  return [...new Set(found.map((folder) => realpathSync(folder)))];
}

/** Where several skills share a name, only the transcript says which one loaded. */
export function soleFolder(folders: string[]): string | undefined {
  return folders.length === 1 ? folders[0] : undefined;
}
