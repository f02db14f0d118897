import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { foldCase } from "@/lib/common/skill-id";
import { lockCatalog } from "@/lib/quality/ratings/write-ratings";
import { skillsByKey } from "@/lib/skills/lookup";
import { IS_SHOWN, SKILL_REF } from "@/lib/skills/skill";
import { updateSkills } from "@/lib/skills/write-skills";

export const syncSchema = z.object({
  collection: textSchema(100).describe("As given at import."),
  keep: z
    .array(textSchema(200))
    .min(1, "is empty, which would retire the whole collection")
    .describe("The ids that it still has."),
});

/** Retires the skills that a collection once brought and no longer has. Their history stays, and an import revives them. */
export async function syncCollection(
  db: Db,
  actor: Actor,
  input: Input<typeof syncSchema>,
): Promise<{ retired: string[] }> {
  permit(actor, "author");
  const { collection, keep } = parse(syncSchema, input);
  const kept = new Set(keep.map(foldCase));
  return db.transaction(async (tx) => {
    await lockCatalog(tx);
    const members = await tx
      .select(SKILL_REF)
      .from(skillVersions)
      .innerJoin(skills, and(eq(skills.id, skillVersions.skillId), eq(skills.latestVersionId, skillVersions.id)))
      .where(and(eq(skillVersions.collection, collection), IS_SHOWN))
      .orderBy(skills.id);
    const present = new Set(members.map(({ slug }) => foldCase(slug)));
    const renamed = await skillsByKey(
      tx,
      [...kept].filter((key) => !present.has(key)),
    );
    for (const { slug } of renamed.values()) kept.add(foldCase(slug));
    const gone = members.filter(({ slug, owner }) => !kept.has(foldCase(slug)) && can(actor, "author", owner));
    await updateSkills(
      tx,
      gone.map(({ id }) => ({ id, retired: true })),
    );
    const retired = gone.map(({ slug }) => slug);
    if (retired[0])
      await audit(tx, actor, {
        action: "skill.retire",
        subject: retired[0],
        after: { retired },
        reason: "Gone upstream.",
      });
    return { retired };
  });
}
