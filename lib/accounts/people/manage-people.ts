import { and, eq, ne, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { invitations, keys, people, sessions } from "@/db/schema/accounts";
import { arrayOf } from "@/db/unnest";
import { AppError } from "@/lib/common/errors";
import { flagSchema, type Input, parse, rowIdSchema } from "@/lib/common/parse";
import { permit } from "../access";
import type { Actor } from "../actor";
import { audit } from "../audit";
import { isPersonal, type KeyRow, keysHeldBy, makerFor } from "../keys/makers";
import { markRevoked } from "../keys/manage-keys";
import { PERSON_ROLES, type Person, requirePerson } from "../person";
import { dropResetLinks } from "../sign-in/reset-links";
import { emailSchema } from "../sign-in/rules";

const changeSchema = z.object({
  email: emailSchema,
  role: z.enum(PERSON_ROLES).optional(),
  disabled: flagSchema.optional(),
  /** Shared keys that are to outlast the person's access. */
  keepKeys: z.array(rowIdSchema).default([]),
});

export function listPeople(db: Db, actor: Actor): Promise<Person[]> {
  permit(actor, "curate");
  return db.select().from(people).orderBy(people.email);
}

export type HeldKey = Pick<KeyRow, "id" | "name" | "role"> & { shared: boolean };

/** What disabling a person would revoke. */
export async function keysAtStake(db: Db, actor: Actor, person: Person): Promise<HeldKey[]> {
  permit(actor, "administer");
  const held = await keysHeldBy(db, person.id);
  return held.map((key) => ({ id: key.id, name: key.name, role: key.role, shared: !isPersonal(key, person.id) }));
}

async function takeOverKey(tx: Db, actor: Actor, key: KeyRow, from: Person): Promise<void> {
  const makerId = actor.personId === from.id ? null : await makerFor(tx, actor);
  await tx.update(keys).set({ makerId }).where(eq(keys.id, key.id));
  await audit(tx, actor, { action: "key.keep", subject: `key ${key.id}`, before: { madeBy: from.email } });
}

/** Keys and links must not keep powers that their maker has lost. */
async function withdrawPowers(tx: Db, actor: Actor, person: Person, keepKeys: number[]): Promise<void> {
  if (person.disabled) {
    await tx.delete(sessions).where(eq(sessions.userId, person.id));
    await dropResetLinks(tx, { for: person.id });
  }
  if (person.disabled || person.role !== "admin") {
    await tx.delete(invitations).where(eq(invitations.createdBy, person.email));
    await dropResetLinks(tx, { by: person.email });
  }
  for (const key of await keysHeldBy(tx, person.id)) {
    if (!person.disabled && !(person.role === "author" && key.role === "curator")) continue;
    if (keepKeys.includes(key.id) && !isPersonal(key, person.id)) await takeOverKey(tx, actor, key, person);
    else await markRevoked(tx, actor, key);
  }
}

/** Changes a person's role, or disables or enables them. */
export async function changePerson(db: Db, actor: Actor, input: Input<typeof changeSchema>): Promise<void> {
  permit(actor, "administer");
  const { email, keepKeys, ...wanted } = parse(changeSchema, input);
  await db.transaction(async (tx) => {
    await takeLock(tx, "people");
    const person = await requirePerson(tx, email);
    const before = { role: person.role, disabled: person.disabled };
    const after = { role: wanted.role ?? before.role, disabled: wanted.disabled ?? before.disabled };
    if (after.role === before.role && after.disabled === before.disabled) return;
    await tx.update(people).set(after).where(eq(people.id, person.id));
    if (
      before.role === "admin" &&
      (await tx.$count(people, and(eq(people.role, "admin"), eq(people.disabled, false)))) === 0
    ) {
      throw new AppError("conflict", "This is the last admin. Make somebody else an admin first.");
    }
    await withdrawPowers(tx, actor, { ...person, ...after }, keepKeys);
    await audit(tx, actor, { action: "person.change", subject: email, before, after });
  });
}

/** Sets a person's namespaces and those of their keys. Returns the keys whose trust may now reach elsewhere. */
export async function writeNamespaces(tx: Db, person: Person, owners: string[]): Promise<number[]> {
  await tx.update(people).set({ owners }).where(eq(people.id, person.id));
  const granted = arrayOf("text", owners);
  const changed = await tx
    .update(keys)
    .set({
      owners: sql`array(select name from unnest(${granted}) name where ${keys.owner} is null or name = ${keys.owner})`,
    })
    .where(and(eq(keys.personId, person.id), ne(keys.scope, "all")))
    .returning({ id: keys.id });
  return changed.map(({ id }) => id);
}
