import { lstat, readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { messageOf } from "@/lib/common/errors";
import { isClutter } from "./clutter";
import { addEntry, type FileTree } from "./file-tree";

/** Lists a folder without following links; contents are read only when asked for. */
export async function folderTree(root: string): Promise<FileTree> {
  const tree: FileTree = { name: basename(resolve(root)), entries: [], skipped: [] };
  const visit = async (path: string): Promise<void> => {
    const onDisk = join(root, path);
    try {
      const stats = await lstat(onDisk);
      if (stats.isDirectory()) return await visitChildren(path);
      const entry = { path, size: stats.size, executable: (stats.mode & 0o100) !== 0, read: () => readFile(onDisk) };
      addEntry(tree, entry, stats.isFile() ? "file" : stats.isSymbolicLink() ? "link" : "other");
    } catch (error) {
      tree.skipped.push({ path, message: `Could not be read: ${messageOf(error)}` });
    }
  };
  const visitChildren = async (folder: string): Promise<void> => {
    const names = (await readdir(join(root, folder))).filter((name) => !isClutter(name));
    await Promise.all(names.map((name) => visit(folder ? `${folder}/${name}` : name)));
  };
  await visitChildren("");
  return tree;
}
