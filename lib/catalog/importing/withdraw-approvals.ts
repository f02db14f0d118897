import { and, isNotNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { FOLLOWS_A_STOP } from "../waiting";
import type { ImportReply } from "./incoming";
import type { Stored } from "./store-versions";

const WHY = "It was sent again over a version that a curator blocked or rated 0, so it waits for a new approval.";

/** An approval from before a curator stopped a later version does not let its files take that version's place. */
export async function withdrawApprovals(tx: Db, actor: Actor, replacing: Stored[], reply: ImportReply): Promise<void> {
  const again = new Map(replacing.filter(({ isNew }) => !isNew).map((item) => [item.versionId, item]));
  if (again.size === 0) return;
  const withdrawn = await tx
    .update(skillVersions)
    .set({ approvedAt: null })
    .where(and(isAny(skillVersions.id, [...again.keys()]), isNotNull(skillVersions.approvedAt), FOLLOWS_A_STOP))
    .returning({ id: skillVersions.id });
  for (const { id } of withdrawn) {
    const { skill, path, digest } = again.get(id) as Stored;
    reply.warnings.push({ skill: skill.slug, path, message: WHY });
    const change = { before: { approved: true, blocked: false }, after: { digest, approved: false }, reason: WHY };
    await audit(tx, actor, { action: "version.clear", subject: skill.slug, ...change });
  }
}
