import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { messageOf } from "@/lib/common/errors";
import { type FoundSkill, findSkills, type RefusedSkill } from "@/lib/decoding/skills/find-skills";
import { folderTree } from "@/lib/decoding/skills/folder-tree";
import { isUserOnly, textOf } from "@/lib/decoding/skills/skill-document";
import type { Wording } from "@/lib/overlaps/likeness/measure";
import { type RatedSkill, rateFound } from "@/lib/quality/offline/rate-tree";
import { AGENTS, type Agent, PLACES } from "../clients/followers";
import { type Origin, survey } from "../sync/survey";

export interface Located {
  name: string;
  /** With links resolved, so that a folder that two agents share is one skill. */
  folder: string;
  origin: Origin;
  /** The agents on this machine that load it, each with the skill's place in its order of preference. */
  loadedBy: Map<Agent, number>;
}

/** The skills that any agent would load in `cwd`. */
export function locateSkills(cwd: string): Located[] {
  const byFolder = new Map<string, Located>();
  for (const agent of AGENTS) {
    const isPresent = existsSync(PLACES[agent].home());
    for (const [place, { name, origin, folder: written }] of survey(PLACES[agent].roots(cwd)).entries()) {
      const folder = realpathSync(written);
      const skill = byFolder.get(folder) ?? { name, folder, origin, loadedBy: new Map() };
      byFolder.set(folder, skill);
      if (isPresent && !skill.loadedBy.has(agent)) skill.loadedBy.set(agent, place);
    }
  }
  return [...byFolder.values()];
}

export interface Examined extends Located, Wording {
  /** What its front matter calls it. */
  ownName: string;
  rated: RatedSkill;
}

async function read(folder: string): Promise<FoundSkill | RefusedSkill> {
  const refusal = (refused: string): RefusedSkill => ({ id: path.basename(folder), path: "", refused });
  try {
    return (await findSkills(await folderTree(folder)).next()).value ?? refusal("Its SKILL.md is not a file.");
  } catch (error) {
    return refusal(messageOf(error));
  }
}

/** One that cannot be read is rated 0, with the cause as its finding. */
export async function examineSkill(skill: Located): Promise<Examined> {
  const found = await read(skill.folder);
  const rated = await rateFound(found);
  if ("refused" in found) return { ...skill, rated, ownName: "", description: "", body: "" };
  const { description, body, fields } = found.document;
  return { ...skill, rated, ownName: textOf(fields.name), description, body, userOnly: isUserOnly(found.document) };
}
