import { desc, eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { keys, keyUsage, people } from "@/db/schema/accounts";
import { keyVolume } from "@/db/schema/runs";
import { can, permit } from "../access";
import type { Actor } from "../actor";
import { mayManage } from "./manage-keys";
import { flushUsage } from "./usage";

export const keySchema = z.object({
  id: z.int(),
  name: z.string(),
  hint: z.string().nullable().describe("How the secret starts; null for the key that stands for a person's uploads."),
  role: z.enum(["reporter", "author", "curator", "admin"]),
  trusted: z.boolean(),
  scope: z
    .enum(["all", "own", "others"])
    .describe("Where trust applies: everywhere, only in `owners`, or everywhere else."),
  owners: z.array(z.string()),
  deployment: z.string().nullable(),
  createdBy: z.string(),
  madeBy: z.string().nullable().describe("The person who was given its secret, in person or through their own keys."),
  revoked: z.boolean(),
  lastUsedAt: z.string().nullable(),
  requests: z.int(),
  runs: z.int(),
  manageable: z.boolean(),
});

export type KeyListing = z.infer<typeof keySchema>;

/** A curator sees every key; a member, their own. */
export async function listKeys(db: Db, actor: Actor): Promise<KeyListing[]> {
  permit(actor, "member");
  await flushUsage(db);
  const found = await db
    .select({ key: keys, usage: keyUsage, runs: keyVolume.runs, madeBy: people.email })
    .from(keys)
    .leftJoin(people, eq(people.id, keys.makerId))
    .leftJoin(keyUsage, eq(keyUsage.keyId, keys.id))
    .leftJoin(keyVolume, eq(keyVolume.keyId, keys.id))
    .where(can(actor, "curate") ? undefined : eq(keys.personId, actor.personId ?? ""))
    .orderBy(desc(keys.id));
  return found.map(({ key, usage, runs, madeBy }) =>
    // The schema drops what must not leave, such as the hash.
    keySchema.parse({
      ...key,
      madeBy,
      revoked: key.revokedAt !== null,
      lastUsedAt: usage?.lastUsedAt.toISOString() ?? null,
      requests: usage?.requests ?? 0,
      runs: runs ?? 0,
      manageable: mayManage(actor, key),
    }),
  );
}
