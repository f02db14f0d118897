import { and, count, eq, gte, lt } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { keys } from "@/db/schema/accounts";
import { failedLoads } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import { KEY_COUNTS_FOR_SKILL } from "@/lib/accounts/trust";
import { DAY_MS, type Day, windowStart } from "@/lib/common/days";

export async function storeFailedLoads(
  db: Db,
  keyId: number,
  loads: { id: string; skillId: number; at: Date }[],
): Promise<void> {
  if (loads.length > 0)
    await db
      .insert(failedLoads)
      .values(loads.map((load) => ({ keyId, ...load })))
      .onConflictDoNothing();
}

export async function moveFailedLoads(tx: Db, fromSkillId: number, toSkillId: number): Promise<void> {
  await tx.update(failedLoads).set({ skillId: toSkillId }).where(eq(failedLoads.skillId, fromSkillId));
}

/** From trusted keys, in the window that ends with `day`. */
export async function countFailedLoads(db: Db, skillId: number, day: Day): Promise<number> {
  const inWindow = and(
    gte(failedLoads.at, new Date(windowStart(day) * DAY_MS)),
    lt(failedLoads.at, new Date((day + 1) * DAY_MS)),
  );
  const found = await db
    .select({ loads: count() })
    .from(failedLoads)
    .innerJoin(keys, eq(keys.id, failedLoads.keyId))
    .innerJoin(skills, eq(skills.id, failedLoads.skillId))
    .where(and(eq(failedLoads.skillId, skillId), inWindow, KEY_COUNTS_FOR_SKILL));
  return only(found).loads;
}
