import { z } from "zod";
import { type Db, only } from "@/db/connection";
import { keys } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { can, permit } from "../access";
import type { Actor } from "../actor";
import { audit } from "../audit";
import { ownerSchema } from "../person";
import { readPolicy } from "../policy";
import { newKeySecret, storedForm } from "../secrets";
import { makerFor } from "./makers";

export const newKeySchema = z.object({
  name: textSchema(100),
  role: z.enum(["reporter", "author", "curator"], "must be reporter, author or curator"),
  owner: ownerSchema.nullish().describe("The namespace of an author's key."),
  deployment: textSchema(100).nullish().describe("The only deployment that the key may use."),
});

type Wanted = z.output<typeof newKeySchema>;
type Standing = Pick<typeof keys.$inferInsert, "trusted" | "scope" | "owner" | "owners" | "personId">;

function madeByCurator(actor: Actor, { role, owner }: Wanted): Standing {
  // An author's key that a curator hands out is not the curator's own, so it does not follow their grants.
  if (role === "author") return { trusted: false, scope: "own", owner, owners: owner ? [owner] : [] };
  return { trusted: true, scope: "all", personId: actor.personId };
}

async function madeByMember(db: Db, actor: Actor, { role, owner }: Wanted): Promise<Standing> {
  const { personId, owners } = actor;
  if (role === "author") {
    if (owner) permit(actor, "author", owner);
    return { trusted: false, scope: "own", owner, owners: owner ? [owner] : owners, personId };
  }
  if (role === "reporter" && (await readPolicy(db))?.memberKeys)
    return { trusted: true, scope: "others", owners, personId };
  throw new AppError("forbidden", `Only a curator can make a ${role} key here. You can make an author key.`);
}

/** The secret is in the reply and nowhere else. */
export async function createKey(
  db: Db,
  actor: Actor,
  input: Input<typeof newKeySchema>,
): Promise<{ id: number; key: string }> {
  permit(actor, "member");
  const wanted = parse(newKeySchema, input);
  if (wanted.owner && wanted.role !== "author")
    throw new AppError("invalid", "owner: only an author's key has a namespace", { field: "owner" });
  const bound = actor.key?.deployment;
  const deployment = wanted.deployment?.toLowerCase() ?? bound ?? null;
  if (bound && deployment !== bound)
    throw new AppError("forbidden", `This key is bound to "${bound}", and so are the keys that it makes.`);
  const standing = can(actor, "curate") ? madeByCurator(actor, wanted) : await madeByMember(db, actor, wanted);
  const secret = newKeySecret();
  return db.transaction(async (tx) => {
    const makerId = await makerFor(tx, actor);
    const row = { name: wanted.name, role: wanted.role, deployment, ...standing };
    const { id } = only(
      await tx
        .insert(keys)
        .values({ ...row, ...storedForm(secret), createdBy: actor.label, makerId })
        .returning(),
    );
    await audit(tx, actor, { action: "key.create", subject: `key ${id}`, after: { ...row, personId: undefined } });
    return { id, key: secret };
  });
}
