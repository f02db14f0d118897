import type { Db } from "@/db/connection";
import { type Actor, SYSTEM } from "@/lib/accounts/actor";
import { goodSkill, inFolder, toTree } from "@/lib/quality/testing/good-skill";
import { requireSkill } from "@/lib/skills/find-skill";
import { importSkills } from "../importing/import-skills";
import { type Version, versionsOf } from "../versions";

/** Imports the good skill, with changes, as acme/invoice-summary unless `name` or `owner` say otherwise. */
export function importGood(
  db: Db,
  change: Parameters<typeof goodSkill>[0] = {},
  options: object = {},
  actor: Actor = SYSTEM,
) {
  const tree = toTree(inFolder(change.name ?? "invoice-summary", goodSkill(change)));
  return importSkills(db, actor, { tree }, { owner: "acme", ...options });
}

export function catalogEntry(name: string, rating = 0.8, rest: object = {}) {
  const ratings = {
    eval_safety: rating,
    eval_completeness: rating,
    eval_executability: rating,
    eval_maintainability: rating,
    eval_cost_awareness: rating,
  };
  return { name, description: `Does ${name}.`, ...ratings, ...rest };
}

export async function versions(db: Db, id = "acme/invoice-summary") {
  return (await versionsOf(db, (await requireSkill(db, id)).id)) as [Version, ...Version[]];
}
