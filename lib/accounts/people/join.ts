import { z } from "zod";
import type { Db } from "@/db/connection";
import { AppError } from "@/lib/common/errors";
import type { Input } from "@/lib/common/parse";
import { parse } from "@/lib/common/parse";
import type { Person } from "../person";
import { readPolicy } from "../policy";
import { newPersonSchema } from "../sign-in/rules";
import { addPerson } from "./add-person";
import { takeInvitation } from "./invitations";

const joinSchema = newPersonSchema.extend({ token: z.string().optional() });

/** By invitation or, where the admin allows it, as an author with no namespace. */
export async function join(db: Db, input: Input<typeof joinSchema>): Promise<Person> {
  const { token, ...person } = parse(joinSchema, input);
  if (!token && !(await readPolicy(db))?.openSignUp)
    throw new AppError("forbidden", "Joining needs an invitation from an admin.");
  return addPerson(db, person, async (tx) => {
    if (!token) return { role: "author", owners: [], by: "open sign-up" };
    const { role, owners, id } = await takeInvitation(tx, token, person.email);
    return { role, owners, by: `invitation ${id}` };
  });
}
