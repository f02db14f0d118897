import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { loggedNames, skills } from "@/db/schema/skills";
import { AppError } from "@/lib/common/errors";
import { foldCase, nameOf } from "@/lib/common/skill-id";
import { skillsByKey } from "./lookup";
import { SKILL_REF, type SkillRef } from "./skill";
import { addAliases, touchSkills } from "./write-skills";

/** Gives a skill a new id. The old id and the old bare name still resolve. */
export async function writeRename(tx: Db, skill: SkillRef, slug: string): Promise<void> {
  const [oldKey, key] = [foldCase(skill.slug), foldCase(slug)];
  const holder = (await skillsByKey(tx, [key])).get(key);
  if (holder && holder.id !== skill.id)
    throw new AppError("conflict", `${slug} already means ${holder.slug}. Merge the two instead.`);
  // It may be the id of a skill merged into this one, whose pointer then steps aside.
  await tx.execute(sql`update skills set key = key || '#' || id where key = ${key} and merged_into = ${skill.id}`);
  await tx.execute(
    sql`update skills set slug = ${slug}, key = ${key}, name_key = ${nameOf(key)} where id = ${skill.id}`,
  );
  await addAliases(
    tx,
    [oldKey, nameOf(oldKey)].map((alias) => ({ alias, skillId: skill.id })),
  );
  await touchSkills(tx, [skill.id]);
}

/** Leaves a skill as a pointer to the one that takes it over, along with every name that meant it. */
export async function writeMerge(tx: Db, fromId: number, into: SkillRef): Promise<void> {
  const [intoId, hadVersions] = [into.id, into.latestVersionId !== null];
  await tx.execute(sql`update logged_names set skill_id = ${intoId} where skill_id = ${fromId}`);
  await tx.execute(
    sql`update skills set merged_into = ${intoId}, latest_version_id = null, superseded = superseded or ${hadVersions}
        where ${fromId} in (id, merged_into)`,
  );
  await touchSkills(tx, [fromId, intoId]);
}

const meaning = (keyId: number, name: string): SQL | undefined =>
  and(eq(loggedNames.keyId, keyId), eq(loggedNames.name, name));

/** The skill that a bare name means in one key's logs. */
export async function readMeaning(db: Db, keyId: number, name: string): Promise<SkillRef> {
  const [skill] = await db
    .select(SKILL_REF)
    .from(loggedNames)
    .innerJoin(skills, eq(skills.id, loggedNames.skillId))
    .where(meaning(keyId, name));
  if (!skill) throw new AppError("not_found", `Key ${keyId} has never logged the name "${name}".`);
  return skill;
}

export async function writeMeaning(tx: Db, keyId: number, name: string, skillId: number): Promise<void> {
  await tx.update(loggedNames).set({ skillId }).where(meaning(keyId, name));
}

/** Leads the address of a skill that a remap has emptied, now or earlier, to where its evidence went. */
export async function writeRemapped(tx: Db, fromId: number, intoId: number, name: string): Promise<void> {
  await tx.execute(sql`
    update skills set remapped_to = ${intoId}
    where (id = ${fromId} or (remapped_to = ${fromId} and name_key = ${name})) and id <> ${intoId}
      and latest_version_id is null and not exists (select from executions where skill_id = skills.id)
      and not exists (select from trials where skill_ids @> array[skills.id])`);
}
