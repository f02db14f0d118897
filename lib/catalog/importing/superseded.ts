import type { Db } from "@/db/connection";
import { foldCase } from "@/lib/common/skill-id";
import { skillsByKey, supersededKeys } from "@/lib/skills/lookup";
import type { ImportReply, Incoming } from "./incoming";
import { knownVersions } from "./store-versions";

/** Leaves out what comes under an id that was merged away, since it would replace the text that the curator kept. */
export async function withoutSuperseded(tx: Db, items: Incoming[], reply: ImportReply): Promise<Incoming[]> {
  const merged = await supersededKeys(
    tx,
    items.map(({ id }) => foldCase(id)),
  );
  const survivors = await skillsByKey(tx, merged);
  for (const { id, path, digest } of items) {
    const skill = survivors.get(foldCase(id));
    if (!skill) continue;
    if ((await knownVersions(tx, [{ skill, digest }])).size > 0) reply.unchanged++;
    else {
      const message = `A curator merged it into ${skill.slug}. To replace that skill's text, import it under that id.`;
      reply.rejected.push({ skill: id, path, message });
    }
  }
  return items.filter(({ id }) => !survivors.has(foldCase(id)));
}
