import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { foldCase } from "@/lib/common/skill-id";
import { compareCodePoints } from "@/lib/common/text";
import { type Quality, toQuality } from "@/lib/core/quality/quality";
import { overlapsAmong, type Pair } from "@/lib/overlaps/likeness/finder";
import type { RatedSkill } from "@/lib/quality/offline/rate-tree";
import type { Agent } from "../clients/followers";
import { type Examined, examineSkill, locateSkills } from "./installed";
import { type History, type PastUse, readHistory, sessionFiles } from "./past-uses";

interface Tally {
  uses: number;
  /** Of those, the ones that the user asked for. The model chose the rest. */
  byUser: number;
  lastUsedAt: string | null;
}

export interface InspectedSkill
  extends Tally,
    Pick<Examined, "name" | "folder" | "origin">,
    Pick<RatedSkill, "tokens" | "findings"> {
  agents: Agent[];
  /** False where no transcript was read of an agent that loads it, so that 0 uses says nothing. */
  useKnown: boolean;
  /** No model may choose it. */
  userOnly: boolean;
  quality: Quality | null;
}

export interface Inspection {
  /** The most used first. */
  skills: InspectedSkill[];
  overlaps: ({ skills: [string, string]; folders: [string, string] } & Pick<Pair, "kind" | "similarity">)[];
  /** Used in the transcripts, and not installed for this folder. */
  notInstalled: ({ name: string } & Tally)[];
  transcripts: { read: number; since: string | null; problems: History["problems"] };
}

export type OnProgress = (stage: string, done: number, total: number) => void;

const isoTime = (at: number | undefined): string | null => (at ? new Date(at).toISOString() : null);

function tally(uses: PastUse[] = []): Tally {
  return {
    uses: uses.length,
    byUser: uses.filter(({ invokedBy }) => invokedBy === "user").length,
    lastUsedAt: isoTime(uses.reduce((last, { at = 0 }) => Math.max(last, at), 0)),
  };
}

/** The skill in the folder that a use names; failing that, the one of that name that its agent would prefer. */
function skillOf({ skill, folder, agent }: PastUse, installed: Examined[]): Examined | undefined {
  if (folder && path.isAbsolute(folder) && existsSync(path.join(folder, "SKILL.md"))) {
    const real = realpathSync(folder);
    // Another project's skill is not the one here that has its name. A plugin's older version is still that plugin's.
    const there = installed.find((candidate) => candidate.folder === real);
    if (there || !skill.includes(":")) return there;
  }
  const loadable = installed
    .filter(({ loadedBy }) => loadedBy.has(agent))
    .sort((a, b) => (a.loadedBy.get(agent) as number) - (b.loadedBy.get(agent) as number));
  const named = (nameOf: (candidate: Examined) => string): Examined | undefined =>
    loadable.find((candidate) => foldCase(nameOf(candidate)) === foldCase(skill));
  const plugin = (name: string): string => name.slice(0, name.indexOf(":") + 1);
  return (
    named(({ name }) => name) ??
    named(({ name, ownName }) => plugin(name) + ownName) ??
    named(({ name }) => name.slice(plugin(name).length))
  );
}

/** By installed skill, or by name where there is none. */
function attribute(uses: PastUse[], installed: Examined[]): Map<Examined | string, PastUse[]> {
  const [meanings, groups] = [new Map<string, Examined | string>(), new Map<Examined | string, PastUse[]>()];
  for (const use of uses) {
    const key = JSON.stringify([use.skill, use.folder, use.agent]);
    const meaning = meanings.get(key) ?? skillOf(use, installed) ?? use.skill;
    meanings.set(key, meaning);
    if (!groups.get(meaning)?.push(use)) groups.set(meaning, [use]);
  }
  return groups;
}

function overlapsOf(installed: Examined[]): Inspection["overlaps"] {
  return overlapsAmong(installed).flatMap(({ first, second, kind, similarity }) => {
    const [a, b] = [installed[first] as Examined, installed[second] as Examined];
    const neverMeet =
      a.loadedBy.size > 0 && b.loadedBy.size > 0 && ![...a.loadedBy.keys()].some((agent) => b.loadedBy.has(agent));
    if (kind === "trigger" && neverMeet) return [];
    return [{ skills: [a.name, b.name], folders: [a.folder, b.folder], kind, similarity }];
  });
}

const mostUsedFirst = (a: { name: string; uses: number }, b: typeof a): number =>
  b.uses - a.uses || compareCodePoints(a.name, b.name);

/** Reads this machine's skills and transcripts. It writes nothing and calls no server. */
export async function inspect(cwd: string, onProgress: OnProgress): Promise<Inspection> {
  const located = locateSkills(cwd).sort((a, b) => compareCodePoints(a.name, b.name));
  const installed: Examined[] = [];
  for (const skill of located) {
    installed.push(await examineSkill(skill));
    onProgress("Rating skills", installed.length, located.length);
  }
  const files = sessionFiles();
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  const { uses, read, since, problems } = await readHistory(files, (done) =>
    onProgress("Reading transcripts", done, bytes),
  );
  const groups = attribute(uses, installed);
  const skills = installed.map((skill): InspectedSkill => {
    const { name, folder, origin, loadedBy, userOnly = false, rated } = skill;
    const agents = [...loadedBy.keys()];
    return {
      name,
      folder,
      origin,
      agents,
      ...tally(groups.get(skill)),
      useKnown: groups.has(skill) || agents.some((agent) => read.has(agent)),
      userOnly,
      tokens: rated.tokens,
      quality: rated.ratings && toQuality(rated.ratings),
      findings: rated.findings,
    };
  });
  return {
    skills: skills.sort(mostUsedFirst),
    overlaps: overlapsOf(installed),
    notInstalled: [...groups]
      .flatMap(([name, own]) => (typeof name === "string" ? [{ name, ...tally(own) }] : []))
      .sort(mostUsedFirst),
    transcripts: { read: [...read.values()].reduce((sum, count) => sum + count, 0), since: isoTime(since), problems },
  };
}
