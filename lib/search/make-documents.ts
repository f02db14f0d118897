import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { isUserOnly, readSkillDocument } from "@/lib/decoding/skills/skill-document";
import { ANALYZER, BODY_CHARS, type SearchDocument, type SkillText, toDocument } from "./document";

export const TEXTS_PER_READ = 200;

/**
 * The stored terms of a row of `skills`; null if they are missing, or of another version, name or analyzer. Looked up
 * one by one, because straight after a large import the planner has no statistics to choose a join by.
 */
export const STORED_TERMS = sql`(select terms from search_documents stored where skill_id = skills.id
  and analyzer = ${ANALYZER} and version_id = latest_version_id and stored.name_key = skills.name_key)`;

/** The front matter is stored only in the file itself, which is read where it may set the flag. NUL bytes mean UTF-16. */
const MAIN_IF_FLAGGED = sql`(select content from version_files file join blobs on blobs.digest = file.digest
  where v.has_files and file.version_id = v.id and file.path = 'SKILL.md'
    and (position('disable-model-invocation'::bytea in content) > 0 or position(decode('00', 'hex') in content) > 0))`;

interface MadeDocument {
  id: number;
  versionId: number;
  nameKey: string;
  terms: SearchDocument;
}

type StoredText = SkillText & Omit<MadeDocument, "terms">;

/** The text of each skill's newest version. Pass at most `TEXTS_PER_READ` ids. */
export async function readTexts(db: Db, ids: number[]): Promise<StoredText[]> {
  const texts = await rows<StoredText & { main: Uint8Array | null }>(
    db,
    sql`select skills.id, v.id as "versionId", name_key as "nameKey", substr(slug, strpos(slug, '/') + 1) as name,
          description, synthetic_queries as "syntheticQueries", key_topics as topics, left(body, ${BODY_CHARS}::int) as body,
          ${MAIN_IF_FLAGGED} as main
        from skills join skill_versions v on v.id = latest_version_id
        where skills.id = any(${arrayOf("int", ids)}) order by skills.id`,
  );
  return texts.map(({ main, ...text }) => ({
    ...text,
    userOnly: main !== null && isUserOnly(readSkillDocument(main, "")),
  }));
}

export async function makeDocuments(db: Db, ids: number[]): Promise<MadeDocument[]> {
  const made: MadeDocument[] = [];
  for (const text of await readTexts(db, ids)) {
    made.push({
      id: text.id,
      versionId: text.versionId,
      nameKey: text.nameKey,
      terms: toDocument(text),
    });
    await giveWay();
  }
  return made;
}
