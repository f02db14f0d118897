import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { type Db, rows } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { ATTRIBUTION_TOPIC } from "@/db/revisions";
import { arrayOf } from "@/db/unnest";
import { foldCase, ownerOf } from "@/lib/common/skill-id";
import { resolveLogged } from "./resolve-logged";
import type { SkillRef } from "./skill";

const MOST_KEPT = 300_000;

const knownIds = revisionCache<LRUCache<string, number>>("known-ids", { topics: [ATTRIBUTION_TOPIC] });

export type LoggedSkill = Pick<SkillRef, "id" | "owner" | "listed">;

/**
 * `resolveLogged` for intake's volume. What a listed skill's own id means can change only with the attribution
 * revision, so those ids are remembered until it does.
 */
export async function resolveMany(
  db: Db,
  revision: number,
  keyId: number,
  written: Set<string>,
): Promise<Map<string, LoggedSkill>> {
  // Bounded by size, because `max` would set all its room aside at once.
  const kept = await knownIds(db, {
    seen: [revision],
    load: async () => new LRUCache({ maxSize: MOST_KEPT, sizeCalculation: () => 1 }),
  });
  const names = Array.from(written, (text) => ({ text, key: foldCase(text) }));
  const ids = new Map(names.map(({ key }) => [key, kept.get(key)]));
  const unknown = [...ids.keys()].filter((key) => ids.get(key) === undefined);
  if (unknown.length > 0) {
    const query = sql`select key, id from skills where key = any(${arrayOf("text", unknown)}) and listed and merged_into is null`;
    for (const { key, id } of await rows<{ key: string; id: number }>(db, query)) {
      ids.set(key, id);
      kept.set(key, id);
    }
  }
  const rest = names.filter(({ key }) => ids.get(key) === undefined).map(({ text }) => text);
  const resolved: Map<string, LoggedSkill> = await resolveLogged(db, keyId, rest);
  for (const { text, key } of names) {
    const id = ids.get(key);
    if (id !== undefined) resolved.set(text, { id, owner: ownerOf(key), listed: true });
  }
  return resolved;
}
