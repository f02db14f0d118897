import { sql } from "drizzle-orm";
import { type Db, memoryOf, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { foldCase, ownerOf } from "@/lib/common/skill-id";
import { resolveLogged } from "./resolve-logged";
import type { SkillRef } from "./skill";

const MOST_KEPT = 300_000;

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
  const held = memoryOf(db, "known-ids", () => ({ revision, ids: new Map<string, number>() }));
  if (held.revision !== revision || held.ids.size > MOST_KEPT) Object.assign(held, { revision, ids: new Map() });
  const { ids } = held;
  const names = Array.from(written, (text) => ({ text, key: foldCase(text) }));
  const unknown = names.filter(({ key }) => !ids.has(key)).map(({ key }) => key);
  if (unknown.length > 0) {
    const query = sql`select key, id from skills where key = any(${arrayOf("text", unknown)}) and listed and merged_into is null`;
    for (const { key, id } of await rows<{ key: string; id: number }>(db, query)) ids.set(key, id);
  }
  const rest = names.filter(({ key }) => !ids.has(key)).map(({ text }) => text);
  const resolved: Map<string, LoggedSkill> = await resolveLogged(db, keyId, rest);
  for (const { text, key } of names) {
    const id = ids.get(key);
    if (id !== undefined) resolved.set(text, { id, owner: ownerOf(key), listed: true });
  }
  return resolved;
}
