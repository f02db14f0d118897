import { type FileTree, folderOf, foldersUpFrom } from "./file-tree";
import { byPath } from "./skill-files";

/** A file or folder in a skill's folder that is no part of its version. */
export interface LeftOut {
  file: string;
  reason: string;
  clutter: boolean;
}

/** A file manager's notes, and the records of the checkout or archive itself. */
const BOOKKEEPING = /(?:^|\/)(?:\.DS_Store|Thumbs\.db)$|^(?:\.git|__MACOSX)$/;

/** Sorts what a tree left out by the skill folders that it lay in. */
export function leftOutOf(tree: FileTree, folders: ReadonlySet<string>): (folder: string) => LeftOut[] {
  const clutter = [...(tree.clutter ?? [])].filter((path) => !BOOKKEEPING.test(path));
  const all = [
    ...tree.skipped.map(({ path, message }) => ({ path, reason: message, clutter: false })),
    ...clutter.map((path) => ({ path, reason: "Left out, as what tools leave behind.", clutter: true })),
  ];
  const byFolder = new Map<string, LeftOut[]>();
  for (const { path, ...why } of all.sort(byPath)) {
    for (const folder of foldersUpFrom(folderOf(path))) {
      if (!folders.has(folder)) continue;
      if (!byFolder.has(folder)) byFolder.set(folder, []);
      byFolder.get(folder)?.push({ file: folder ? path.slice(folder.length + 1) : path, ...why });
    }
  }
  return (folder) => byFolder.get(folder) ?? [];
}
