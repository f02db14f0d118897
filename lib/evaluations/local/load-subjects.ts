import path from "node:path";
import { AppError } from "@/lib/common/errors";
import { type FoundSkill, findSkills } from "@/lib/decoding/skills/find-skills";
import { noSkillsIn, openPath } from "@/lib/decoding/skills/open-path";
import { isWithin } from "../sandbox/bubblewrap";
import { DEFAULT_OUT, type Subject } from "../subject";
import { readSuite, tasksOfSkill } from "./read-suite";

export interface LocalSource {
  owner?: string;
  out: string;
  suite?: string;
  guidance: string | null;
  warn(message: string): void;
}

/** `root` is its folder, unless it came in an archive. */
export type LocalSubject = Subject & { root: string };

async function skillsAt(target: string, { owner, out, warn }: LocalSource): Promise<(FoundSkill & { root: string })[]> {
  const upload = await openPath(target);
  if (!("tree" in upload))
    throw new AppError("invalid", `${target} is a catalog, whose entries have no files to install.`);
  const { tree, root = target } = upload;
  if (isWithin(path.resolve(out), path.resolve(root)))
    throw new AppError("invalid", `--out ${out} holds the skill itself. Give it a folder of its own.`);
  // An output folder within the skill is no part of it.
  const isOutput = (file: string): boolean =>
    isWithin(path.resolve(out), path.resolve(root, file)) || file.split("/").includes(DEFAULT_OUT);
  const entries = tree.entries.filter((entry) => !isOutput(entry.path));
  const skills: (FoundSkill & { root: string })[] = [];
  for await (const found of findSkills({ ...tree, entries }, { owner })) {
    if ("refused" in found) warn(`${found.path || target} is left out: ${found.refused}`);
    else skills.push({ ...found, root: path.resolve(root, found.path) });
  }
  if (skills.length === 0) throw noSkillsIn(target);
  return skills;
}

/** The skills of a folder or an archive, each with its share of the suite, if one is given. */
export async function loadSubjects(target: string, source: LocalSource): Promise<LocalSubject[]> {
  const skills = await skillsAt(target, source);
  const suite = source.suite ? await readSuite(source.suite, skills.length === 1 ? skills[0]?.id : undefined) : null;
  const subjects = skills.map(({ id, name, digest, document, files, root }) => {
    const own = suite && tasksOfSkill(suite, id);
    const holdsSuite = (file: string): boolean =>
      !!source.suite &&
      path.resolve(source.suite) !== root &&
      isWithin(path.resolve(source.suite), path.join(root, file));
    return {
      ...{ id, name, digest, root, description: document.description, guidance: source.guidance },
      files: files.filter((file) => file.path === "SKILL.md" || !holdsSuite(file.path)),
      suite:
        (own?.length === 0 && skills.length === 1 ? suite : own)?.map((task) => ({ ...task, skills: [id] })) ?? null,
    };
  });
  const idle = subjects.filter((subject) => subject.suite?.length === 0);
  if (idle.length === subjects.length)
    throw new AppError("invalid", `${source.suite} has no task for any skill in ${target}.`);
  for (const { id } of idle) source.warn(`${id} is left out: the suite has no task for it.`);
  return subjects.filter((subject) => !idle.includes(subject));
}
