import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { upFrom } from "../machine/skill-folders";

export type Origin = "user" | "project" | "plugin";

/** A folder that an agent loads skills from. */
export interface SkillRoot {
  folder: string;
  origin: Origin;
  /** Goes before the names of a plugin's skills. */
  plugin?: string;
}

/** Where one agent keeps things. */
export interface Places {
  home(): string;
  /** Where `sync` installs. */
  installRoot(): string;
  /** In the order in which the agent prefers skills of the same name. */
  roots(cwd: string): SkillRoot[];
}

export interface Surveyed {
  folder: string;
  name: string;
  origin: Origin;
  /** Changes whenever one of its files does. */
  stamp: string;
}

const DEEPEST_GROUP = 3;
const LEFT_BY_TOOLS = /^(__pycache__|\.DS_Store)$/;
/** Too large to walk at each start, so each counts as one file. */
const NOT_WALKED = /^(\.git|node_modules|\.venv)$/;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function foldersIn(folder: string): string[] {
  return entriesOf(folder)
    .filter((entry) => !entry.isFile())
    .map(({ name }) => path.join(folder, name));
}

/** The files in a folder, by their paths within it. Links are listed, and not followed. */
export function filesUnder(folder: string, inside = ""): string[] {
  return entriesOf(path.join(folder, inside)).flatMap((entry) => {
    const file = inside ? `${inside}/${entry.name}` : entry.name;
    if (LEFT_BY_TOOLS.test(entry.name)) return [];
    return entry.isDirectory() && !NOT_WALKED.test(entry.name) ? filesUnder(folder, file) : [file];
  });
}

/** The user's own folders, and then `skills` under these names in the project and every folder above it. */
export function rootsIn(own: string[], cwd: string, names: string[]): SkillRoot[] {
  const projects = upFrom(cwd)
    .flatMap((folder) => names.map((name) => path.join(folder, name, "skills")))
    .filter((folder) => !own.includes(folder));
  return [
    ...own.map((folder): SkillRoot => ({ folder, origin: "user" })),
    ...projects.map((folder): SkillRoot => ({ folder, origin: "project" })),
  ];
}

function stampOf(folder: string, files: string[]): string {
  let [bytes, changed] = [0, 0];
  for (const file of files) {
    try {
      const { size, ctimeMs } = statSync(`${folder}/${file}`);
      [bytes, changed] = [bytes + size, changed + (ctimeMs % 1e9)];
    } catch {
      // One link that loops, or leads where the user may not look, must not end the policy for every skill.
    }
  }
  return `${files.length} ${bytes} ${changed}`;
}

function skillsUnder(root: SkillRoot, group: string, depth: number): Surveyed[] {
  return foldersIn(group).flatMap((folder) => {
    const name = path.basename(folder);
    // An agent's own skills, and the folder that sync works in, are hidden.
    if (name.startsWith(".")) return [];
    if (!existsSync(`${folder}/SKILL.md`))
      return depth < DEEPEST_GROUP && name !== "node_modules" ? skillsUnder(root, folder, depth + 1) : [];
    return [
      {
        folder,
        name: root.plugin ? `${root.plugin}:${name}` : name,
        origin: root.origin,
        stamp: stampOf(folder, filesUnder(folder)),
      },
    ];
  });
}

/** The skills under these roots, each once. It reads no file's contents, so it is quick enough for every start. */
export function survey(roots: SkillRoot[]): Surveyed[] {
  const distinct = roots.filter((root, at) => roots.findIndex(({ folder }) => folder === root.folder) === at);
  return distinct.flatMap((root) => skillsUnder(root, root.folder, 1));
}
