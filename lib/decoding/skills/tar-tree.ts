import { posix } from "node:path";
import { Parser, type ReadEntry } from "tar";
import { addLinks, type Link } from "./archive-links";
import { addEntry, type FileTree } from "./file-tree";

/** Lists an uncompressed tar that is already in memory. */
export function tarTree(tar: Buffer): Promise<FileTree> {
  const tree: FileTree = { entries: [], skipped: [] };
  const links: Link[] = [];
  const onReadEntry = (entry: ReadEntry): void => {
    const pieces: Buffer[] = [];
    entry.on("data", (piece) => pieces.push(piece));
    if (entry.type === "Directory") return;
    const { path, size, mode = 0, type, linkpath = "" } = entry;
    const listed = { path, size, executable: (mode & 0o100) !== 0, read: async () => Buffer.concat(pieces) };
    if (type === "SymbolicLink") links.push({ path, target: linkpath });
    // A hard link names its file from the archive's root.
    else if (type === "Link")
      links.push({ path, target: `${posix.relative(posix.dirname(`/${path}`), "/") || "."}/${linkpath}` });
    else addEntry(tree, listed, type.endsWith("File"));
  };
  return new Promise((resolve, reject) => {
    new Parser({ strict: true, brotli: false, zstd: false, onReadEntry })
      .on("error", reject)
      .on("end", () => {
        addLinks(tree, links);
        resolve(tree);
      })
      .end(tar);
  });
}
