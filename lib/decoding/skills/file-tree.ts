import { isClutter } from "./clutter";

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
  /** Entries that were left out: links, devices, and paths that lead outside. */
  skipped: Notice[];
}

const MOST_PATH_BYTES = 500;

/** Adds an entry under its clean relative path, or notes why it is left out. */
export function addEntry(tree: FileTree, entry: TreeEntry, type: "file" | "link" | "other" = "file"): void {
  const slashed = entry.path.replaceAll("\\", "/").normalize("NFC");
  const parts = slashed.split("/").filter((part) => part && part !== ".");
  const path = parts.join("/");
  const skip = (why: string): void =>
    void tree.skipped.push({ path: path.replace(/\p{C}/gu, "?").slice(0, 200), message: `Left out: ${why}.` });
  if (/^(?:\/|[a-z]:)/i.test(slashed)) skip("its path is absolute");
  else if (parts.includes("..")) skip('its path holds ".."');
  else if (/\p{Cc}|\p{Cs}/u.test(path) || Buffer.byteLength(path) > MOST_PATH_BYTES)
    skip("its path is too long or holds control characters");
  else if (!path || isClutter(path)) return;
  else if (type !== "file") skip(type === "link" ? "it is a link" : "it is not a regular file");
  else tree.entries.push({ ...entry, path });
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
