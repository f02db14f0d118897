import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { createKey } from "@/lib/accounts/keys/create-key";
import { addPerson } from "@/lib/accounts/people/add-person";
import { setPolicy } from "@/lib/accounts/policy";
import { credentialsOf, SAMPLE_ROLES } from "./sample-people";

export async function seedPeople(db: Db, admin: Actor): Promise<void> {
  await setPolicy(db, admin, { visibility: "public" });
  for (const role of SAMPLE_ROLES) {
    const owners = role === "author" ? ["sample-docs", "sample-community"] : [];
    await addPerson(db, { name: `Sample ${role}`, ...(await credentialsOf(db, role)) }, async () => ({
      role,
      owners,
      by: "the sample",
    }));
  }
}

export async function newReporter(db: Db, admin: Actor, name: string): Promise<Actor> {
  return actorOfKey(db, (await createKey(db, admin, { name, role: "reporter" })).key);
}
