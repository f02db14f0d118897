import { sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "@/db/connection";
import { chunks, unnest } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { ANALYZER } from "./document";
import { makeDocuments, STORED_TERMS, TEXTS_PER_READ } from "./make-documents";

const SKILLS_PER_CHECK = 2000;

/** The only writer of `search_documents`. A stored document spares each process from reading the text when it starts. */
export async function storeDocuments(db: Db, ids: number[]): Promise<void> {
  // Sorted, so that two writers of the same skills cannot deadlock.
  for (const some of chunks(
    ids.toSorted((a, b) => a - b),
    TEXTS_PER_READ,
  )) {
    const made = await makeDocuments(db, some);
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
  }
}

/** Stores what no import did: after a rename, a merge, a change of analyzer, or an import that was cut short. */
export async function storeMissingDocuments(db: Db, signal?: AbortSignal): Promise<void> {
  const { last } = await oneRow<{ last: number }>(db, sql`select coalesce(max(id), 0) as last from skills`);
  for (let after = 0; after < last && !signal?.aborted; after += SKILLS_PER_CHECK) {
    const missing = await rows<{ id: number }>(
      db,
      sql`select id from skills where id > ${after} and id <= ${after + SKILLS_PER_CHECK}
            and latest_version_id is not null and ${STORED_TERMS} is null`,
    );
    for (const some of chunks(
      missing.map(({ id }) => id),
      TEXTS_PER_READ,
    )) {
      await storeDocuments(db, some);
      await giveWay({ toPages: true });
    }
    await giveWay();
  }
}
