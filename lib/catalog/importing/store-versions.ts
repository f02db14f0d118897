import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { unnest } from "@/db/unnest";
import type { Actor } from "@/lib/accounts/actor";
import { storable } from "@/lib/common/text";
import type { SkillRef } from "@/lib/skills/skill";
import type { ImportOptions, Incoming } from "./incoming";

export type Placed = Incoming & { skill: SkillRef };
export type Stored = Placed & { versionId: number; isNew: boolean };

const NEXT_SEQUENCE = sql`(select coalesce(max(sequence), 0) + 1 from skill_versions earlier where earlier.skill_id = given.skill_id)`;

/** The stored version with each item's digest, by skill. */
export async function knownVersions(
  db: Db,
  items: { skill: SkillRef; digest: string }[],
): Promise<Map<number, number>> {
  const given = unnest(items, { skill_id: ["int", ({ skill }) => skill.id], digest: ["text", ({ digest }) => digest] });
  const found = await rows<{ skill: number; id: number }>(
    db,
    sql`select given.skill_id as skill, found.id from ${given}, lateral (
          select id from skill_versions where skill_id = given.skill_id and digest = given.digest limit 1) found`,
  );
  return new Map(found.map(({ skill, id }) => [skill, id]));
}

/** Makes each item its skill's newest version: a new row, or an earlier one moved to the top. */
export async function storeVersions(tx: Db, actor: Actor, items: Placed[], options: ImportOptions): Promise<Stored[]> {
  const known = await knownVersions(
    tx,
    items.filter(({ skill }) => skill.latestVersionId !== null),
  );
  const added = await insertVersions(
    tx,
    actor,
    items.filter(({ skill }) => !known.has(skill.id)),
    options,
  );
  const again = unnest(
    items.filter(({ skill }) => known.has(skill.id)),
    {
      id: ["int", ({ skill }) => known.get(skill.id)],
      skill_id: ["int", ({ skill }) => skill.id],
      moves: ["boolean", ({ skill }) => known.get(skill.id) !== skill.latestVersionId],
    },
  );
  const collection = sql`coalesce(${options.collection ?? null}::text, collection)`;
  if (known.size > 0) {
    await tx.execute(sql`
      update skill_versions set collection = ${collection},
        sequence = case when moves then ${NEXT_SEQUENCE} else sequence end,
        imported_at = case when moves then now() else imported_at end
      from ${again} where skill_versions.id = given.id and (moves or collection is distinct from ${collection})`);
  }
  return items.map((item) => ({
    ...item,
    versionId: known.get(item.skill.id) ?? (added.get(item.skill.id) as number),
    isNew: added.has(item.skill.id),
  }));
}

async function insertVersions(
  tx: Db,
  actor: Actor,
  items: Placed[],
  options: ImportOptions,
): Promise<Map<number, number>> {
  if (items.length === 0) return new Map();
  const given = unnest(items, {
    skill_id: ["int", ({ skill }) => skill.id],
    is_first: ["boolean", ({ skill }) => skill.latestVersionId === null],
    digest: ["text", ({ digest }) => digest],
    description: ["text", ({ description }) => storable(description)],
    body: ["text", ({ body = "" }) => storable(body)],
    queries: ["json", ({ syntheticQueries = [] }) => JSON.stringify(syntheticQueries)],
    topics: ["json", ({ keyTopics = [] }) => JSON.stringify(keyTopics)],
    has_files: ["boolean", ({ files }) => files !== undefined],
    folder: ["text", ({ folder }) => folder && storable(folder)],
    path: ["text", ({ files, path }) => files && storable(path)],
    licence: ["text", ({ licence }) => licence && storable(licence)],
  });
  const inserted = await rows<{ skill: number; id: number }>(
    tx,
    sql`insert into skill_versions (skill_id, digest, description, body, synthetic_queries, key_topics, has_files, folder,
          path, licence, repository, commit, collection, imported_by, sequence)
        select skill_id, digest, description, body, array(select json_array_elements_text(queries)),
          array(select json_array_elements_text(topics)), has_files, folder, path, licence,
          ${options.repository ?? null}::text, ${options.commit ?? null}::text, ${options.collection ?? null}::text, ${actor.label}::text,
          case when is_first then 1 else ${NEXT_SEQUENCE} end
        from ${given} returning skill_id as skill, id`,
  );
  return new Map(inserted.map(({ skill, id }) => [skill, id]));
}
