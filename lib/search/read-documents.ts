import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf, chunks, unnest } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { ANALYZER, BODY_CHARS, type SearchDocument, type SkillText, toDocument } from "./document";

const TEXTS_PER_READ = 200;

/** The search document of each skill's newest version, by row id. Missing and outdated ones are made and stored. */
export async function readDocuments(db: Db, ids: number[]): Promise<Map<number, SearchDocument>> {
  if (ids.length === 0) return new Map();
  const stored = await rows<{ id: number; terms: Uint8Array | null }>(
    db,
    // Lookups one by one, because straight after a large import the planner has no statistics to choose a join by.
    sql`select id, (select terms from search_documents stored where skill_id = skills.id and analyzer = ${ANALYZER}
                    and version_id = latest_version_id and stored.name_key = skills.name_key) as terms
        from skills where id = any(${arrayOf("int", ids)})`,
  );
  const documents = new Map(stored.flatMap(({ id, terms }) => (terms ? [[id, terms] as const] : [])));
  const missing = ids.filter((id) => !documents.has(id));
  for (const some of chunks(missing, TEXTS_PER_READ)) {
    for (const { id, terms } of await makeDocuments(db, some)) documents.set(id, terms);
  }
  return documents;
}

async function makeDocuments(db: Db, ids: number[]): Promise<{ id: number; terms: SearchDocument }[]> {
  const texts = await rows<SkillText & { id: number; versionId: number; nameKey: string }>(
    db,
    sql`select skills.id, v.id as "versionId", name_key as "nameKey", substr(slug, strpos(slug, '/') + 1) as name,
          description, synthetic_queries as "syntheticQueries", key_topics as topics, left(body, ${BODY_CHARS}::int) as body
        from skills join skill_versions v on v.id = latest_version_id
        where skills.id = any(${arrayOf("int", ids)}) order by skills.id`,
  );
  const made: { id: number; versionId: number; nameKey: string; terms: SearchDocument }[] = [];
  for (const text of texts) {
    made.push({ id: text.id, versionId: text.versionId, nameKey: text.nameKey, terms: toDocument(text) });
    await giveWay();
  }
  const given = unnest(made, {
    skill_id: ["int", (one) => one.id],
    version_id: ["int", (one) => one.versionId],
    name_key: ["text", (one) => one.nameKey],
    terms: ["text", (one) => Buffer.from(one.terms).toString("base64")],
  });
  await db.execute(sql`
    insert into search_documents (skill_id, version_id, name_key, analyzer, terms)
    select skill_id, version_id, name_key, ${ANALYZER}, decode(terms, 'base64') from ${given}
    on conflict (skill_id) do update set version_id = excluded.version_id, name_key = excluded.name_key,
      analyzer = excluded.analyzer, terms = excluded.terms`);
  return made;
}
