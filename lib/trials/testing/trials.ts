import { eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skillDeltas } from "@/db/schema/trials";
import type { Actor } from "@/lib/accounts/actor";
import { requireSkill } from "@/lib/skills/find-skill";
import { listOf } from "../intake/file-evidence";
import { ingestTrials } from "../intake/ingest-trials";

/** Three tasks, each scoring `withSkill` with the skill and 40 without. */
export function evaluation(withSkill: number, fields: Record<string, unknown> = {}, prefix = "t") {
  return [0, 1, 2].flatMap((task) =>
    Object.entries({ with_skill: withSkill, without_skill: 40 }).map(([condition, goalCompletion]) => ({
      id: `${prefix}-${task}-${condition}`,
      task: String(task),
      skills: ["acme/tidy"],
      agent: "agent",
      model: "m",
      condition,
      goalCompletion,
      ...fields,
    })),
  );
}

export const send = (db: Db, actor: Actor, records: object[]) => ingestTrials(db, actor, listOf(records));

/** The stored headline rows of a skill, by model; the one over all models is under "". */
export async function storedDeltas(db: Db, slug = "acme/tidy") {
  const { id } = await requireSkill(db, slug);
  const found = await db.select().from(skillDeltas).where(eq(skillDeltas.skillId, id));
  return Object.fromEntries(found.map((row) => [row.model, row]));
}
