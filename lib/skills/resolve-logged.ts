import { and, eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { loggedNames, skills } from "@/db/schema/skills";
import { arrayOf, unnest } from "@/db/unnest";
import { foldCase, parseSkillName } from "@/lib/common/skill-id";
import { candidatesFor, fallbackSlug } from "./lookup";
import { SKILL_REF, type SkillRef } from "./skill";
import { ensureSkills } from "./write-skills";

async function pinnedMeanings(db: Db, keyId: number, names: string[]): Promise<Map<string, SkillRef>> {
  if (names.length === 0) return new Map();
  const pinned = await db
    .select({ name: loggedNames.name, ...SKILL_REF })
    .from(loggedNames)
    .innerJoin(skills, eq(skills.id, loggedNames.skillId))
    .where(and(eq(loggedNames.keyId, keyId), isAny(loggedNames.name, names)));
  return new Map(pinned.map(({ name, ...skill }) => [name, skill]));
}

/**
 * The skill that each valid name means in one key's logs or trials, by the name as written. Unknown skills are created
 * unlisted: the caller lists those for which it stores trusted evidence.
 */
export async function resolveLogged(db: Db, keyId: number, written: string[]): Promise<Map<string, SkillRef>> {
  const names = [...new Set(written)].map((text) => ({ text, ...parseSkillName(text) }));
  const bare = names.filter((name) => name.form === "bare").map((name) => name.key);
  const meanings = await pinnedMeanings(db, keyId, bare);
  const unpinned = [...new Set(bare)].filter((key) => !meanings.has(key)).sort();

  const loose = names.filter((name) => name.form !== "id" && !meanings.has(name.key));
  for (const [key, skills] of await candidatesFor(
    db,
    loose.map((name) => name.key),
  )) {
    if (skills.length === 1) meanings.set(key, skills[0] as SkillRef);
  }
  const rest = names.filter((name) => !meanings.has(name.key));
  const byKey = await ensureSkills(db, rest.map(fallbackSlug));
  for (const name of rest) meanings.set(name.key, byKey.get(foldCase(fallbackSlug(name))) as SkillRef);

  if (unpinned.length > 0) {
    const given = unnest(unpinned, { name: ["text", (key) => key], skill_id: ["int", (key) => meanings.get(key)?.id] });
    await db.execute(sql`
      insert into logged_names (key_id, name, skill_id) select ${keyId}, * from ${given} on conflict do nothing`);
    // Another request may have pinned the name first.
    for (const [key, skill] of await pinnedMeanings(db, keyId, unpinned)) meanings.set(key, skill);
  }
  return new Map(names.map((name) => [name.text, meanings.get(name.key) as SkillRef]));
}

/** Unpins a key's bare names from those of these skills that have no files and none of its evidence left. */
export async function forgetIdleMeanings(tx: Db, keyId: number, skillIds: number[]): Promise<void> {
  await tx.execute(sql`
    delete from logged_names where key_id = ${keyId} and skill_id in (
      select id from skills where id = any(${arrayOf("int", skillIds)}) and latest_version_id is null
        and not exists (select from executions where skill_id = skills.id and key_id = ${keyId})
        and not exists (select from trials where skill_ids @> array[skills.id] and key_id = ${keyId}))`);
}
