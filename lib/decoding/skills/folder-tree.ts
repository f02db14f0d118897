import { lstat, readdir, readFile, realpath } from "node:fs/promises";
import { basename, isAbsolute, join, relative, resolve, sep } from "node:path";
import { messageOf } from "@/lib/common/errors";
import { isClutter } from "./clutter";
import { addEntry, type FileTree, isMainFile, leaveLink, MOST_LINKED } from "./file-tree";

export interface Reach {
  /** The whole source, where the folder is only a part of it. A link may lead anywhere in there. */
  source?: string;
  /** Follows a link to a skill wherever that lies, as an agent on this machine does. */
  linkedSkills?: boolean;
}

/** Where a walk is: on disk with no links, within what bound, and through which linked folders. */
interface Place {
  real: string;
  bound: string;
  through: string[];
}

/** Lists a folder; contents are read only when asked for. A link within the source stands for what it leads to. */
export async function folderTree(root: string, { source = root, linkedSkills }: Reach = {}): Promise<FileTree> {
  const tree: FileTree = { name: basename(resolve(root)), entries: [], skipped: [] };
  const top = await realpath(root);
  let linked = 0;

  const visit = async (path: string, place: Place): Promise<void> => {
    try {
      if (isClutter(path)) return addEntry(tree, { path, size: 0, read: async () => new Uint8Array() });
      const stats = await lstat(place.real);
      if (stats.isSymbolicLink()) return await visitLink(path, place);
      if (stats.isDirectory()) return await visitChildren(path, place);
      const executable = (stats.mode & 0o100) !== 0;
      addEntry(tree, { path, size: stats.size, executable, read: () => readFile(place.real) }, stats.isFile());
    } catch (error) {
      tree.skipped.push({ path, message: `Could not be read: ${messageOf(error)}` });
    }
  };

  const visitChildren = async (folder: string, place: Place): Promise<void> => {
    const names = await readdir(place.real);
    if (place.through.length > 0) linked += names.length;
    await Promise.all(
      names.map((name) => visit(folder ? `${folder}/${name}` : name, { ...place, real: join(place.real, name) })),
    );
  };

  const visitLink = async (path: string, { real: link, bound, through }: Place): Promise<void> => {
    const real = await realpath(link).catch(() => null);
    if (!real) return leaveLink(tree, path, "dead");
    const isFolder = (await lstat(real)).isDirectory();
    const isSkill = isFolder ? await holdsSkills(real) : isMainFile(path) && real.endsWith(".md");
    const inside = holds(bound, real);
    if (!inside && !(linkedSkills && isSkill)) return leaveLink(tree, path, "out");
    if (!isFolder) return visit(path, { real, bound, through });
    if (link.startsWith(`${real}${sep}`) || through.includes(real)) return leaveLink(tree, path, "loop");
    if (isSkill && holds(top, real)) return leaveLink(tree, path, "twice");
    if (linked > MOST_LINKED) return leaveLink(tree, path, "many");
    await visitChildren(path, { real, bound: inside ? bound : real, through: [...through, real] });
  };

  await visitChildren("", { real: top, bound: await realpath(/* turbopackIgnore: true */ source), through: [] });
  return tree;
}

/** Clutter is no part of a source: `.git/config` can hold a password. */
function holds(folder: string, path: string): boolean {
  const parts = relative(folder, path).split(sep);
  return parts[0] !== ".." && !isAbsolute(parts.join(sep)) && !isClutter(parts.join("/"));
}

/** A skill's folder, or a folder of those. */
async function holdsSkills(folder: string): Promise<boolean> {
  const names = await readdir(folder);
  if (names.some(isMainFile)) return true;
  for (const name of names) if ((await readdir(join(folder, name)).catch(() => [])).some(isMainFile)) return true;
  return false;
}
