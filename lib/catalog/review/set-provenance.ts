import { eq } from "drizzle-orm";
import { z } from "zod";
import { type Db, only } from "@/db/connection";
import { skills } from "@/db/schema/skills";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { type Input, parse } from "@/lib/common/parse";
import { PROVENANCES, type Provenance } from "@/lib/core/quality/quality";
import { requireSkill } from "@/lib/skills/find-skill";
import { updateSkills } from "@/lib/skills/write-skills";

export const provenanceSchema = z.object({ provenance: z.enum(PROVENANCES) });

export async function setProvenance(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof provenanceSchema>,
): Promise<{ provenance: Provenance }> {
  permit(actor, "curate");
  const { provenance } = parse(provenanceSchema, input);
  const { id, slug } = await requireSkill(db, name);
  await db.transaction(async (tx) => {
    const before = only(await tx.select().from(skills).where(eq(skills.id, id))).provenance;
    await updateSkills(tx, [{ id, provenance }]);
    await audit(tx, actor, { action: "skill.provenance", subject: slug, before, after: provenance });
  });
  return { provenance };
}
