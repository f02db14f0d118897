import { sha256 } from "@/lib/common/digest";
import { AppError, messageOf } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { baseName, type FileTree, folderOf, foldersUpFrom, type TreeEntry } from "./file-tree";
import { nearestLicence } from "./licence";
import { readPluginAliases } from "./plugins";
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
}

export interface RefusedSkill {
  id: string;
  path: string;
  refused: string;
}

const isMain = (path: string): boolean => baseName(path).toLowerCase() === "skill.md";

/** Each skill of a tree in turn, so that a large collection is never in memory at once. */
export async function* findSkills(tree: FileTree, naming: Naming = {}): AsyncGenerator<FoundSkill | RefusedSkill> {
  const entries = new Map(tree.entries.toSorted(byPath).map((entry) => [entry.path, entry]));
  const aliasesOf = await readPluginAliases(entries);
  const taken = new Map<string, { path: string; digest: string }>();
  for (const [path, members] of skillFolders(entries)) {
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
      const nested = files.filter((file) => file.path.includes("/") && isMain(file.path)).length;
      if (nested > 0)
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
      yield {
        id: `${owner}/${name}`,
        owner,
        name,
        folder,
        path,
        files,
        digest,
        document,
        aliases: twin ? [] : aliasesOf(path, name),
        licence,
        warnings,
      };
    } catch (error) {
      yield { id: `${owner}/${idPart(folder)}`, path, refused: messageOf(error) };
    }
  }
}

export function countSkills(tree: FileTree): number {
  return skillFolders(new Map(tree.entries.map((entry) => [entry.path, entry]))).length;
}

/** A SKILL.md inside another skill's folder is a file of the outer skill. Hidden folders come last: they hold copies. */
function skillFolders(entries: Map<string, TreeEntry>): [string, TreeEntry[]][] {
  const marked = new Set([...entries.keys()].filter(isMain).map(folderOf));
  const members = new Map<string, TreeEntry[]>();
  for (const entry of entries.values()) {
    const outermost = [...foldersUpFrom(folderOf(entry.path))].findLast((folder) => marked.has(folder));
    if (outermost === undefined) continue;
    if (!members.has(outermost)) members.set(outermost, []);
    members.get(outermost)?.push(entry);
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
