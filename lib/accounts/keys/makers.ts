import { and, eq, isNotNull, isNull, ne, or } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { keys, people } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import type { Actor } from "../actor";

export type KeyRow = typeof keys.$inferSelect;

/**
 * The person who is about to be given a secret: the actor, or the maker of the actor's key. It takes turns with
 * `changePerson`, so that a request in flight cannot leave a key behind somebody who has just been disabled.
 */
export async function makerFor(tx: Db, actor: Actor): Promise<string | null> {
  await takeLock(tx, "people", "shared");
  const [key] = actor.key ? await tx.select().from(keys).where(eq(keys.id, actor.key.id)) : [];
  const [person] = actor.personId ? await tx.select().from(people).where(eq(people.id, actor.personId)) : [];
  if (key?.revokedAt || person?.disabled) throw new AppError("unauthenticated", "Your access has just been withdrawn.");
  return key ? key.makerId : actor.personId;
}

/** It follows a member's namespaces, and so means nothing without them. Any other key can be shared. */
export function isPersonal(key: KeyRow, personId: string): boolean {
  return key.personId === personId && key.scope !== "all";
}

/** The working keys whose secret a person may know. */
export function keysHeldBy(db: Db, personId: string): Promise<KeyRow[]> {
  const held = or(eq(keys.makerId, personId), and(eq(keys.personId, personId), ne(keys.scope, "all")));
  return db
    .select()
    .from(keys)
    .where(and(held, isNotNull(keys.hash), isNull(keys.revokedAt)))
    .orderBy(keys.id);
}
