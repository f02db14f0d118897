import { posix } from "node:path";
import { addEntry, cleanPath, type FileTree, folderOf, isMainFile, leaveLink, MOST_LINKED } from "./file-tree";

/** `target` is relative to the link's own folder. */
export interface Link {
  path: string;
  target: string;
}

const MOST_HOPS = 8;
const MOST_FOLDER_LINKS = 500;

/** Gives each link the content of the file or folder in the same archive that it leads to. */
export function addLinks(tree: FileTree, links: Link[]): void {
  const files = new Map(tree.entries.map((entry) => [entry.path, entry]));
  const targets = new Map(links.map(({ path, target }) => [cleanPath(path), target]));
  let [added, folders] = [0, 0];
  for (const { path } of links) {
    const real = follow(cleanPath(path), targets);
    const file = real === null ? undefined : files.get(real);
    if (file) addEntry(tree, { ...file, path });
    else if (real === null) leaveLink(tree, path, "out");
    else if (++folders > MOST_FOLDER_LINKS || added > MOST_LINKED) leaveLink(tree, path, "many");
    else {
      const held = [...files.values()].filter((entry) => entry.path.startsWith(`${real}/`));
      if (real === "" || cleanPath(path).startsWith(`${real}/`)) leaveLink(tree, path, "loop");
      else if (held.length === 0) leaveLink(tree, path, "dead");
      else if (held.some((entry) => isMainFile(entry.path))) leaveLink(tree, path, "twice");
      else for (const entry of held) addEntry(tree, { ...entry, path: `${path}${entry.path.slice(real.length)}` });
      added += held.length;
    }
  }
}

/** Null where it leads out of the archive. A chain that is too long ends on a link, which is no file. */
function follow(path: string, targets: Map<string, string>): string | null {
  let place = path;
  for (let hops = 0, target = targets.get(place); target !== undefined && hops < MOST_HOPS; hops++) {
    place = posix.join(folderOf(place), target);
    if (posix.isAbsolute(target) || place.split("/")[0] === "..") return null;
    place = cleanPath(place);
    target = targets.get(place);
  }
  return place;
}
