import { and, eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skills } from "@/db/schema/skills";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import type { ImportReply } from "./incoming";
import type { Placed } from "./store-versions";

/** The retired skills that this import brings back: those that a sync retired, and none that a curator did. */
export async function revivals(tx: Db, actor: Actor, placed: Placed[], reply: ImportReply): Promise<Set<number>> {
  const retired = placed.filter(({ skill }) => skill.retired);
  const revived = new Set(retired.map(({ skill }) => skill.id));
  if (revived.size === 0) return revived;
  const staying = await tx
    .select({ id: skills.id })
    .from(skills)
    .where(and(isAny(skills.id, [...revived]), eq(skills.retiredByCurator, true)));
  for (const { id } of staying) revived.delete(id);
  for (const { skill, path } of retired) {
    if (revived.has(skill.id)) {
      const change = { before: { retired: true }, after: { retired: false }, reason: "Imported again." };
      await audit(tx, actor, { action: "skill.restore", subject: skill.slug, ...change });
    } else {
      const message = "A curator retired it, and it stays retired until a curator lists it again.";
      reply.warnings.push({ skill: skill.slug, path, message });
    }
  }
  return revived;
}
