import { sha256 } from "@/lib/common/digest";
import { AppError, messageOf } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { baseName, type FileTree, folderOf, foldersUpFrom, isMainFile, type TreeEntry } from "./file-tree";
import { type LeftOut, leftOutOf } from "./left-out";
import { nearestLicence } from "./licence";
import { readPlugins } from "./plugins";
import { readSkillDocument, type SkillDocument, textOf } from "./skill-document";
import { byPath, digestOfFiles, MAIN_FILE, type SkillFile } from "./skill-files";
import { idPart, type Naming, ownerOfFolder } from "./skill-names";

export interface FoundSkill {
  id: string;
  owner: string;
  name: string;
  /** The name of its folder, which the front matter's name should equal. */
  folder: string;
  /** Its folder within the tree; empty at the root. */
  path: string;
  files: SkillFile[];
  digest: string;
  document: SkillDocument;
  aliases: string[];
  licence: string | null;
  warnings: string[];
  /** What its folder holds besides `files`. */
  leftOut: LeftOut[];
}

export interface RefusedSkill {
  id: string;
  path: string;
  refused: string;
}

const MOST_ALIASES = 10;

/** Each skill of a tree in turn, so that a large collection is never in memory at once. */
export async function* findSkills(tree: FileTree, naming: Naming = {}): AsyncGenerator<FoundSkill | RefusedSkill> {
  const entries = new Map(tree.entries.toSorted(byPath).map((entry) => [entry.path, entry]));
  const plugins = await readPlugins(entries);
  const folders = skillFolders(entries, naming.packed ? undefined : plugins.declares);
  const paths = new Set(folders.map(([path]) => path));
  const names = new Set(folders.map(([path]) => baseName(path).toLowerCase()));
  const leftOutIn = leftOutOf(tree, paths);
  const taken = new Map<string, { path: string; digest: string }>();
  for (const [path, members] of folders) {
    const owner = ownerOfFolder(path, tree.name, naming);
    let folder = baseName(path) || tree.name || "";
    try {
      const files = await readFiles(path, members);
      const main = files.find((file) => file.path === MAIN_FILE)?.bytes ?? new Uint8Array();
      folder ||= textOf(readSkillDocument(main, "").fields.name);
      const document = readSkillDocument(main, folder);
      if (document.tooDeep)
        throw new AppError("invalid", `Its front matter nests deeper than ${describeLimit("nesting", "levels")}.`);
      const digest = digestOfFiles(files);
      const warnings = document.defects.map(({ line, message }) => `SKILL.md, line ${line}: ${message}`);
      const leftOut = leftOutIn(path);
      const clutter = leftOut.filter((one) => one.clutter).map(({ file }) => file);
      if (clutter.length > 0)
        warnings.push(
          `Left out, as what tools leave behind: ${clutter.slice(0, 5).join(", ")}${clutter.length > 5 ? ", and more" : ""}.`,
        );
      const nested = members.filter((file) => isMainFile(file.path) && !paths.has(folderOf(file.path))).length;
      if (nested > 0 && !naming.packed)
        warnings.push(
          `It holds ${nested} more SKILL.md, kept as its own files. To make skills of them, import their folder.`,
        );

      let name = idPart(folder);
      if (!name)
        throw new AppError("invalid", "It has no name: put it in a folder, or give it one in its front matter.");
      const twin = taken.get(`${owner}/${name}`.toLowerCase());
      if (twin?.digest === digest) continue;
      if (twin) {
        const apart = path.split("/").find((part) => !twin.path.split("/").includes(part)) ?? "";
        const free = (candidate: string): boolean => !taken.has(`${owner}/${candidate}`.toLowerCase());
        name = [idPart(`${name}-${apart}`)].find(free) ?? `${name.slice(0, 80)}-${sha256(path).slice(0, 8)}`;
        warnings.push(`A different skill at ${twin.path} has the same name, so this one is ${owner}/${name}.`);
      }
      taken.set(`${owner}/${name}`.toLowerCase(), { path, digest });
      const declared = textOf(document.fields.license).slice(0, 200);
      const licence =
        declared && !/licen[cs]e\.\w+/i.test(declared)
          ? declared
          : ((await nearestLicence(entries, path)) ?? (declared || null));
      // Some agents log a skill under its front matter's name. One that is another skill's was only copied from it.
      const called = textOf(document.fields.name);
      const others =
        called &&
        idPart(called) === called &&
        ![name.toLowerCase(), folder.toLowerCase()].includes(called.toLowerCase()) &&
        !names.has(called.toLowerCase())
          ? [called]
          : [];
      const inPlugins = [name, ...others].flatMap((one) => plugins.holding(path).map((plugin) => `${plugin}:${one}`));
      yield {
        id: `${owner}/${name}`,
        owner,
        name,
        folder,
        path,
        files,
        digest,
        document,
        aliases: twin ? [] : [...inPlugins, ...others].slice(0, MOST_ALIASES),
        licence,
        warnings,
        leftOut,
      };
    } catch (error) {
      yield { id: `${owner}/${idPart(folder)}`, path, refused: messageOf(error) };
    }
  }
}

/** Of the outermost skills. Manifests may declare more inside them. */
export function countSkills(tree: FileTree): number {
  return skillFolders(new Map(tree.entries.map((entry) => [entry.path, entry]))).length;
}

/**
 * A SKILL.md inside another skill's folder is a file of the outer skill, and a skill too only if it is declared one.
 * Hidden folders come last: they hold copies.
 */
function skillFolders(
  entries: Map<string, TreeEntry>,
  declares?: (folder: string) => boolean,
): [string, TreeEntry[]][] {
  const marked = new Set([...entries.keys()].filter(isMainFile).map(folderOf));
  const members = new Map<string, TreeEntry[]>();
  for (const entry of entries.values()) {
    const around = [...foldersUpFrom(folderOf(entry.path))].filter((folder) => marked.has(folder)).reverse();
    for (const folder of around.filter((inner, depth) => depth === 0 || declares?.(inner))) {
      if (!members.has(folder)) members.set(folder, []);
      members.get(folder)?.push(entry);
    }
  }
  return [...members].sort(([a], [b]) => Number(/(?:^|\/)\./.test(a)) - Number(/(?:^|\/)\./.test(b)));
}

async function readFiles(folder: string, members: TreeEntry[]): Promise<SkillFile[]> {
  if (members.length > limit("skillFiles")) {
    throw new AppError(
      "too_large",
      `It has ${members.length} files; a skill may have ${describeLimit("skillFiles", "files")}.`,
    );
  }
  if (members.reduce((sum, { size }) => sum + size, 0) > limit("skillBytes")) {
    throw new AppError("too_large", `Its files pass the limit for one skill, ${describeLimit("skillBytes", "bytes")}.`);
  }
  const files: SkillFile[] = [];
  for (const { path, read, executable } of members)
    files.push({ path: folder ? path.slice(folder.length + 1) : path, bytes: await read(), executable });
  // Sorted, SKILL.md comes before any other spelling of it.
  const main = files.find(({ path }) => path.toLowerCase() === "skill.md");
  if (main) main.path = MAIN_FILE;
  return files;
}
