import { z } from "zod";
import type { Db } from "@/db/connection";
import { AppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import type { Person } from "../person";
import { readPolicy } from "../policy";
import { newPersonSchema } from "../sign-in/rules";
import { addPerson } from "./add-person";
import { takeInvitation } from "./invitations";

/** By invitation or, where the admin allows it, as an author with no namespace. */
export async function join(db: Db, input: unknown): Promise<Person> {
  const { token, ...person } = parse(newPersonSchema.extend({ token: z.string().optional() }), input);
  if (!token && !(await readPolicy(db))?.openSignUp)
    throw new AppError("forbidden", "Joining needs an invitation from an admin.");
  return addPerson(db, person, async (tx) => {
    if (!token) return { role: "author", owners: [], by: "open sign-up" };
    const { role, owners, id } = await takeInvitation(tx, token, person.email);
    return { role, owners, by: `invitation ${id}` };
  });
}
