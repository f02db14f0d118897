import type { Db } from "@/db/connection";
import { AppError } from "@/lib/common/errors";
import { foldCase, parseSkillName, skillNameProblem } from "@/lib/common/skill-id";
import { compareCodePoints, quote } from "@/lib/common/text";
import { candidatesFor, fallbackSlug, remappedTo, skillsByKey } from "./lookup";
import type { SkillRef } from "./skill";

/** The skill that an id, a plugin name or a bare name means. A name with several meanings is refused with them. */
export async function findSkill(db: Db, written: string): Promise<SkillRef | null> {
  const problem = skillNameProblem(written.trim());
  if (problem) throw new AppError("invalid", `skill: ${problem}`, { field: "skill" });
  const name = parseSkillName(written);
  const meanings = name.form === "id" ? [] : ((await candidatesFor(db, [name.key])).get(name.key) ?? []);
  if (meanings.length > 1) {
    const candidates = meanings.map((skill) => skill.slug).sort(compareCodePoints);
    throw new AppError("conflict", `${quote(written)} could mean ${candidates.join(" or ")}. Give the full id.`, {
      candidates,
    });
  }
  const key = foldCase(fallbackSlug(name));
  const skill = meanings[0] ?? (await skillsByKey(db, [key])).get(key) ?? null;
  return skill && !skill.listed ? ((await remappedTo(db, skill)) ?? skill) : skill;
}

export async function requireSkill(db: Db, written: string): Promise<SkillRef> {
  const skill = await findSkill(db, written);
  if (!skill) throw new AppError("not_found", `There is no skill ${quote(written)}.`);
  return skill;
}
