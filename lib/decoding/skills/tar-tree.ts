import { Parser, type ReadEntry } from "tar";
import { addEntry, type FileTree } from "./file-tree";

/** Lists an uncompressed tar that is already in memory. */
export function tarTree(tar: Buffer): Promise<FileTree> {
  const tree: FileTree = { entries: [], skipped: [] };
  const onReadEntry = (entry: ReadEntry): void => {
    const pieces: Buffer[] = [];
    entry.on("data", (piece) => pieces.push(piece));
    if (entry.type === "Directory") return;
    const { path, size, mode = 0, type } = entry;
    const kind = type.endsWith("File") ? "file" : type.endsWith("Link") ? "link" : "other";
    addEntry(tree, { path, size, executable: (mode & 0o100) !== 0, read: async () => Buffer.concat(pieces) }, kind);
  };
  return new Promise((resolve, reject) => {
    new Parser({ strict: true, brotli: false, zstd: false, onReadEntry })
      .on("error", reject)
      .on("end", () => resolve(tree))
      .end(tar);
  });
}
