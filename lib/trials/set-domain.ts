import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { skillDomains } from "@/db/schema/trials";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { type Input, parse } from "@/lib/common/parse";
import { requireSkill } from "@/lib/skills/find-skill";
import { touchSkills } from "@/lib/skills/write-skills";
import { lockEvaluations } from "./intake/file-evidence";
import { labelSchema } from "./record-parts";

export const domainSchema = z.object({ domain: labelSchema.nullable().describe("Null returns to the suggestion.") });

export async function setDomain(
  db: Db,
  actor: Actor,
  skillName: string,
  input: Input<typeof domainSchema>,
): Promise<z.output<typeof domainSchema>> {
  permit(actor, "curate");
  const { domain } = parse(domainSchema, input);
  const skill = await requireSkill(db, skillName);
  await db.transaction(async (tx) => {
    await lockEvaluations(tx);
    const [before] = await tx.delete(skillDomains).where(eq(skillDomains.skillId, skill.id)).returning();
    if (domain !== null) await tx.insert(skillDomains).values({ skillId: skill.id, domain });
    await audit(tx, actor, { action: "skill.domain", subject: skill.slug, before: before?.domain, after: domain });
    await touchSkills(tx, [skill.id]);
  });
  return { domain };
}
