import { and, eq, isNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { keys } from "@/db/schema/accounts";

/** The names of the working keys that are bound to a deployment. */
export async function keysBoundTo(db: Db, deployment: string): Promise<string[]> {
  const bound = and(eq(keys.deployment, deployment), isNull(keys.revokedAt));
  return (await db.select({ name: keys.name }).from(keys).where(bound).orderBy(keys.id)).map(({ name }) => name);
}

export async function rebindKeys(tx: Db, from: string, to: string): Promise<void> {
  await tx.update(keys).set({ deployment: to }).where(eq(keys.deployment, from));
}
