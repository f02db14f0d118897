import { realpathSync } from "node:fs";
import path from "node:path";
import { sha256 } from "@/lib/common/digest";
import { passesHardGate } from "@/lib/core/quality/quality";
import { readInstalled } from "../machine/skill-version";
import { intactCopy } from "./install";
import type { Examined, Follower, Hold, SyncState } from "./state";
import { survey } from "./survey";

const MOST_PROJECTS = 50;

/** Every skill that the agent can load, here and in the projects where it has started. Only those that changed are read. */
export async function examine(
  { places }: Follower,
  state: SyncState,
  cwd: string,
): Promise<Pick<SyncState, "skills" | "projects">> {
  const hasSkills = (project: string): boolean =>
    survey(places.roots(project).filter(({ origin }) => origin === "project")).length > 0;
  const projects = [...new Set([cwd, ...state.projects])].filter(hasSkills).slice(0, MOST_PROJECTS);
  const earlier = new Map(state.skills.map((skill) => [skill.folder, skill]));
  const skills: Examined[] = [];
  for (const found of survey([cwd, ...projects].flatMap((project) => places.roots(project)))) {
    const { folder, name, stamp } = found;
    const copies =
      path.dirname(folder) === places.installRoot() && Object.hasOwn(state.installed, name)
        ? state.installed[name]
        : undefined;
    const known = earlier.get(folder);
    if (known?.stamp === stamp && known.synced === (copies?.some(({ version }) => version === known.digest) ?? false)) {
      skills.push({ ...known, ...found });
      continue;
    }
    const [copy, read] = [intactCopy(folder, copies), await readInstalled(folder)];
    // One that cannot be imported, as when it is over the limits, is in no catalog either.
    const digest = copy?.version ?? read?.digest ?? sha256(`unreadable ${stamp}`);
    skills.push({
      ...found,
      realFolder: realpathSync(folder),
      ownName: read?.name,
      digest,
      synced: copy !== undefined,
    });
  }
  return { skills, projects };
}

async function ratesAboveZero(folder: string): Promise<boolean> {
  const [{ evaluateSkill }, read] = [await import("@/lib/quality/evaluator/evaluate"), await readInstalled(folder)];
  return (
    read !== undefined &&
    passesHardGate((await evaluateSkill({ folder: path.basename(folder), files: read.files })).ratings)
  );
}

/** Why the policy holds a skill back, if it does. What the catalog lacks is rated here. */
export async function holdOn(skill: Examined, { verdicts, assignment }: SyncState): Promise<Hold | undefined> {
  const verdict = verdicts[skill.digest];
  if (verdict) return verdict.held ? { ...verdict.held, skill: verdict.skill } : undefined;
  if (!assignment || assignment.enforce === "off" || skill.synced) return undefined;
  if (assignment.unknownSkills === "block")
    return { rule: "unknown", message: "The catalog does not have these files" };
  skill.passesHardGate ??= await ratesAboveZero(skill.folder);
  return skill.passesHardGate
    ? undefined
    : {
        rule: "hard_gate",
        message:
          "Rated on this machine, it cannot be read or has a safety or executability of 0; `skillgauge rate` on its folder says why",
      };
}
