import { clutterIn, isClutter } from "./clutter";

export interface TreeEntry {
  path: string;
  size: number;
  executable?: boolean;
  read: () => Promise<Uint8Array>;
}

export interface Notice {
  /** The skill that it is about, where there is one. */
  skill?: string;
  path: string;
  message: string;
}

/** The regular files of a folder or an archive. Nothing is ever unpacked to disk. */
export interface FileTree {
  /** The name of the folder or archive, for a skill that lies at its root. */
  name?: string;
  entries: TreeEntry[];
  /** Entries that were left out: devices, and links and paths that lead outside. */
  skipped: Notice[];
  /** What tools left behind, such as `node_modules`. It is left out too, and is worth a word only inside a skill. */
  clutter?: Set<string>;
}

const MOST_PATH_BYTES = 500;

/** Links to folders can multiply a small source's files without end. */
export const MOST_LINKED = 50_000;

const LINK_FAULTS = {
  out: "that leads out of the source",
  dead: "that leads to nothing in the source",
  loop: "to a folder that holds it",
  twice: "to skills that are read where they lie",
  many: "to a folder, and the source has too many of those",
};

export function cleanPath(path: string): string {
  const parts = path.replaceAll("\\", "/").normalize("NFC").split("/");
  return parts.filter((part) => part && part !== ".").join("/");
}

function leaveOut(tree: FileTree, path: string, why: string): void {
  tree.skipped.push({ path: path.replace(/\p{C}/gu, "?").slice(0, 200), message: `Left out: ${why}.` });
}

export function leaveLink(tree: FileTree, path: string, fault: keyof typeof LINK_FAULTS): void {
  if (!isClutter(path)) leaveOut(tree, cleanPath(path), `it is a link ${LINK_FAULTS[fault]}`);
}

/** Adds an entry under its clean relative path, or notes why it is left out. */
export function addEntry(tree: FileTree, entry: TreeEntry, isFile = true): void {
  const path = cleanPath(entry.path);
  const clutter = clutterIn(path);
  if (/^(?:[\\/]|[a-z]:)/i.test(entry.path)) leaveOut(tree, path, "its path is absolute");
  else if (path.split("/").includes("..")) leaveOut(tree, path, 'its path holds ".."');
  else if (/\p{Cc}|\p{Cs}/u.test(path) || Buffer.byteLength(path) > MOST_PATH_BYTES)
    leaveOut(tree, path, "its path is too long or holds control characters");
  else if (clutter) tree.clutter = (tree.clutter ?? new Set<string>()).add(clutter);
  else if (path && !isFile) leaveOut(tree, path, "it is not a regular file");
  else if (path) tree.entries.push({ ...entry, path });
}

export function isMainFile(path: string): boolean {
  return baseName(path).toLowerCase() === "skill.md";
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folder itself, then each one above it, ending with the root, "". */
export function* foldersUpFrom(folder: string): Generator<string> {
  for (let current = folder; current; current = folderOf(current)) yield current;
  yield "";
}
