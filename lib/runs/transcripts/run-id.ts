import { sha256 } from "@/lib/common/digest";
import { foldCase } from "@/lib/common/skill-id";

/** Sources differ on whether they name a skill's plugin or owner. */
export function shortName(skill: string): string {
  return foldCase(skill.split(/[:/]/).at(-1) ?? skill);
}

/** Leaves the session out: a resumed or forked one repeats its turns under a new session id. */
export function runId(turnId: string, skill: string): string {
  return `use-${sha256(`${turnId}\n${shortName(skill)}`).slice(0, 24)}`;
}
