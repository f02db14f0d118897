import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf, chunks } from "@/db/unnest";
import type { SearchDocument } from "./document";
import { makeDocuments, STORED_TERMS, TEXTS_PER_READ } from "./make-documents";

/** The search document of each skill's newest version, by row id. One that is not stored yet is made in memory. */
export async function readDocuments(db: Db, ids: number[]): Promise<Map<number, SearchDocument>> {
  if (ids.length === 0) return new Map();
  const stored = await rows<{ id: number; terms: Uint8Array | null }>(
    db,
    sql`select id, ${STORED_TERMS} as terms from skills where id = any(${arrayOf("int", ids)})`,
  );
  const documents = new Map(stored.flatMap(({ id, terms }) => (terms ? [[id, terms] as const] : [])));
  const missing = ids.filter((id) => !documents.has(id));
  for (const some of chunks(missing, TEXTS_PER_READ)) {
    for (const { id, terms } of await makeDocuments(db, some)) documents.set(id, terms);
  }
  return documents;
}
