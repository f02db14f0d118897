import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { people } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import { foldCase, skillNameProblem } from "@/lib/common/skill-id";
import { quote } from "@/lib/common/text";
import type { Actor } from "./actor";

export type Person = typeof people.$inferSelect;

export const PERSON_ROLES = ["author", "curator", "admin"] as const;

export const ownerSchema = z
  .string()
  .trim()
  .refine((owner) => !owner.includes("/") && skillNameProblem(`${owner}/x`) === null, {
    error: ({ input }) => `${quote(input)} is not a namespace: give the part of a skill's id before the slash`,
  })
  .overwrite(foldCase);

/** A list, or text with commas or spaces between them. */
export const ownersSchema = z.preprocess(
  (given) => (typeof given === "string" ? given.split(/[\s,]+/).filter(Boolean) : (given ?? [])),
  z
    .array(ownerSchema)
    .max(200)
    .overwrite((owners) => [...new Set(owners)].sort()),
);

export function actorOfPerson(person: Person): Actor {
  return {
    role: person.role,
    label: person.email,
    personId: person.id,
    key: null,
    owners: person.owners,
    admitted: true,
  };
}

export async function requirePerson(db: Db, email: string): Promise<Person> {
  const [person] = await db.select().from(people).where(eq(people.email, email));
  if (!person) throw new AppError("not_found", `Nobody here has the address ${quote(email)}.`);
  return person;
}

export async function isClaimed(db: Db): Promise<boolean> {
  return (await db.select({ id: people.id }).from(people).where(eq(people.role, "admin")).limit(1)).length > 0;
}

export async function hasAccount(db: Db, email: string): Promise<boolean> {
  return (await db.$count(people, eq(people.email, email))) > 0;
}
