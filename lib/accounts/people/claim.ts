import { z } from "zod";
import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { permit } from "../access";
import { actorOfKey } from "../key-actor";
import { isClaimed, type Person } from "../person";
import { setPolicy } from "../policy";
import { countingFailures } from "../rate-limits";
import { newPersonSchema } from "../sign-in/rules";
import { addPerson } from "./add-person";

const claimSchema = newPersonSchema.extend({ adminKey: z.string().trim(), visibility: z.enum(["public", "private"]) });

/** Whoever holds the admin key becomes the first admin, and says whether visitors may read. */
export async function claimInstance(db: Db, headers: Headers, input: Input<typeof claimSchema>): Promise<Person> {
  const { adminKey, visibility, ...person } = parse(claimSchema, input);
  const holder = await countingFailures(headers, "claim", () => actorOfKey(db, adminKey));
  permit(holder, "administer");
  return addPerson(db, person, async (tx) => {
    await takeLock(tx, "people");
    if (await isClaimed(tx))
      throw new AppError("conflict", "This instance has an admin already. Ask them for an invitation.");
    await setPolicy(tx, holder, { visibility });
    return { role: "admin", owners: [], by: "admin key" };
  });
}
