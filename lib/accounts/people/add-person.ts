import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import type { Db } from "@/db/connection";
import { credentials, people } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import { audit } from "../audit";
import { actorOfPerson, type Person } from "../person";
import type { NewPerson } from "../sign-in/rules";

export interface Admission extends Pick<Person, "role" | "owners"> {
  /** How they got in, for the audit trail. */
  by: string;
}

/** Adds a person with a password. `admit` runs in the same transaction and decides whether, and as what, they may join. */
export async function addPerson(
  db: Db,
  { name, email, password }: NewPerson,
  admit: (tx: Db) => Promise<Admission>,
): Promise<Person> {
  const hash = await hashPassword(password);
  return db.transaction(async (tx) => {
    const { by, ...standing } = await admit(tx);
    const [person] = await tx
      .insert(people)
      .values({ id: randomUUID(), name, email, ...standing })
      .onConflictDoNothing()
      .returning();
    if (!person)
      throw new AppError(
        "conflict",
        "Somebody already has this address. Sign in, or ask an admin for a password reset.",
      );
    await tx
      .insert(credentials)
      .values({ id: randomUUID(), userId: person.id, accountId: person.id, providerId: "credential", password: hash });
    await audit(tx, actorOfPerson(person), { action: "person.join", subject: email, after: { ...standing, by } });
    return person;
  });
}
