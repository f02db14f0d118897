import { eq, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { type Db, rows } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skills } from "@/db/schema/skills";
import { arrayOf } from "@/db/unnest";
import { LOCAL_OWNER, type SkillName } from "@/lib/common/skill-id";
import { SKILL_REF, type SkillRef } from "./skill";

type Found = Map<string, SkillRef[]>;

/** `matches` gives (name, id) pairs; a merged skill is followed to the one that took it over. */
async function find(db: Db, matches: SQL): Promise<Found> {
  const found: Found = new Map();
  const named = alias(skills, "named");
  const followed = await db
    .selectDistinct({ name: sql<string>`matches.name`, ...SKILL_REF })
    .from(sql`(${matches}) matches`)
    .innerJoin(named, sql`${named.id} = matches.id`)
    .innerJoin(skills, eq(skills.id, sql`coalesce(${named.mergedInto}, ${named.id})`));
  for (const { name, ...skill } of followed) {
    found.set(name, [...(found.get(name) ?? []), skill]);
  }
  return found;
}

function rowsOfKeys(keys: string[]): SQL {
  return sql`select name, coalesce((select id from skills where key = name),
                                   (select min(skill_id) from skill_aliases where alias = name)) as id
             from unnest(${arrayOf("text", keys)}) name`;
}

/** Those of these case-folded ids that were merged into a skill with versions of its own. */
export async function supersededKeys(db: Db, keys: string[]): Promise<string[]> {
  const query = sql`select name from (${rowsOfKeys(keys)}) named where (select superseded from skills where id = named.id)`;
  return (await rows<{ name: string }>(db, query)).map(({ name }) => name);
}

/** Where a remap took a skill's evidence, unless some key's name has come to mean it again. */
export async function remappedTo(db: Db, { id }: SkillRef): Promise<SkillRef | undefined> {
  const found = await find(
    db,
    sql`select '' as name, remapped_to as id from skills
        where id = ${id} and not exists (select from logged_names where skill_id = ${id})`,
  );
  return found.get("")?.[0];
}

/** Skills by case-folded id, present or former. */
export async function skillsByKey(db: Db, keys: string[]): Promise<Map<string, SkillRef>> {
  if (keys.length === 0) return new Map();
  const found = await find(db, rowsOfKeys(keys));
  return new Map([...found].map(([key, [skill]]) => [key, skill as SkillRef]));
}

export async function skillsById(db: Db, ids: number[]): Promise<Map<number, SkillRef>> {
  const found = await db.select(SKILL_REF).from(skills).where(isAny(skills.id, ids));
  return new Map(found.map((skill) => [skill.id, skill]));
}

function standing(skill: SkillRef): number {
  return (skill.retired ? 0 : 2) + (skill.latestVersionId === null ? 0 : 1);
}

/** The listed skills that each bare or plugin name could mean: imported ones before those known only from logs. */
export async function candidatesFor(db: Db, names: string[]): Promise<Found> {
  if (names.length === 0) return new Map();
  const wanted = arrayOf("text", names);
  const found = await find(
    db,
    sql`select name_key as name, id from skills where name_key = any(${wanted})
        union all select alias, skill_id from skill_aliases where alias = any(${wanted})`,
  );
  for (const [name, meant] of found) {
    const listed = meant.filter((skill) => skill.listed);
    const best = Math.max(...listed.map(standing));
    found.set(
      name,
      listed.filter((skill) => standing(skill) === best),
    );
  }
  return found;
}

/** The id that a name stands for when no skill claims it. */
export function fallbackSlug(name: SkillName): string {
  return `${name.form === "bare" ? LOCAL_OWNER : name.owner}/${name.name}`;
}
