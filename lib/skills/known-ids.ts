import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { type Db, rows } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { ATTRIBUTION_TOPIC } from "@/db/revisions";
import { arrayOf } from "@/db/unnest";
import { foldCase, ownerOf, parseSkillName } from "@/lib/common/skill-id";
import { resolveLogged } from "./resolve-logged";
import type { SkillRef } from "./skill";

const MOST_KEPT = 300_000;
const MOST_PINNED = 50_000;

const knownIds = revisionCache<{ kept: LRUCache<string, number>; pinned: LRUCache<string, LoggedSkill> }>("known-ids", {
  topics: [ATTRIBUTION_TOPIC],
});

export type LoggedSkill = Pick<SkillRef, "id" | "owner" | "listed">;

/**
 * `resolveLogged` for intake's volume. What a listed skill's own id means, or a bare name in one key's logs, can change
 * only with the attribution revision, so they are remembered until it does.
 */
export async function resolveMany(
  db: Db,
  revision: number,
  keyId: number,
  written: Set<string>,
): Promise<Map<string, LoggedSkill>> {
  // Bounded by size, because `max` would set all its room aside at once.
  const { kept, pinned } = await knownIds(db, {
    seen: [revision],
    load: async () => ({
      kept: new LRUCache({ maxSize: MOST_KEPT, sizeCalculation: () => 1 }),
      pinned: new LRUCache({ maxSize: MOST_PINNED, sizeCalculation: () => 1 }),
    }),
  });
  const meant = new Map<string, LoggedSkill>();
  const names: { text: string; key: string }[] = [];
  for (const text of written) {
    const skill = text.includes("/") ? undefined : pinned.get(`${keyId} ${text}`);
    if (skill) meant.set(text, skill);
    else names.push({ text, key: foldCase(text) });
  }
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
  for (const [text, { id, owner, listed }] of resolved)
    if (listed && parseSkillName(text).form === "bare") pinned.set(`${keyId} ${text}`, { id, owner, listed });
  for (const [text, skill] of meant) resolved.set(text, skill);
  for (const { text, key } of names) {
    const id = ids.get(key);
    if (id !== undefined) resolved.set(text, { id, owner: ownerOf(key), listed: true });
  }
  return resolved;
}
