import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { people, verifications } from "@/db/schema/accounts";
import { settingOnce } from "@/db/settings";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { createKey } from "@/lib/accounts/keys/create-key";
import { actorOfPerson } from "@/lib/accounts/person";
import { readPolicy } from "@/lib/accounts/policy";
import { newSecret } from "@/lib/accounts/secrets";
import { formatDay, today } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";

export const CODE_MINUTES = 30;

export const redemptionSchema = z.object({ code: textSchema(300) });

async function signatureOf(db: Db, claim: string): Promise<string> {
  const secret = await settingOnce(db, "connect-code-secret", newSecret());
  return createHmac("sha256", secret).update(claim).digest("hex").slice(0, 32);
}

/** Signed and not stored, so that showing one writes nothing. Null for anyone but a signed-in person. */
export async function newConnectCode(db: Db, { personId }: Actor, now = Date.now()): Promise<string | null> {
  if (!personId) return null;
  const claim = [(now + CODE_MINUTES * 60_000).toString(36), randomBytes(4).toString("hex"), personId].join(".");
  return `${await signatureOf(db, claim)}.${claim}`;
}

const refused = (why: string): AppError =>
  new AppError("forbidden", `${why} Reload the Connect page, and copy the new line.`);

/** Gives a key of the person whom the code was shown to: one that counts if they may make such a key, else an author's. */
export async function redeemConnectCode(db: Db, input: Input<typeof redemptionSchema>): Promise<{ key: string }> {
  const [signature = "", ...parts] = parse(redemptionSchema, input).code.split(".");
  const [given, due] = [Buffer.from(signature), Buffer.from(await signatureOf(db, parts.join(".")))];
  if (given.length !== due.length || !timingSafeEqual(given, due))
    throw refused("This code is not from this server, or was cut short.");
  const expiresAt = new Date(Number.parseInt(parts[0] ?? "", 36));
  if (expiresAt.getTime() < Date.now()) throw refused(`This code is over ${CODE_MINUTES} minutes old.`);
  const [person] = await db
    .select()
    .from(people)
    .where(eq(people.id, parts.slice(2).join(".")));
  if (!person || person.disabled)
    throw new AppError("forbidden", "The account that this code was made for is disabled.");
  const actor = actorOfPerson(person);
  const role = can(actor, "curate") || (await readPolicy(db))?.memberKeys ? "reporter" : "author";
  return db.transaction(async (tx) => {
    const spent = { id: `connect-${signature}`, identifier: "connect-code", value: "", expiresAt };
    const [isFirst] = await tx.insert(verifications).values(spent).onConflictDoNothing().returning();
    if (!isFirst) throw refused("This code has been used.");
    const { key } = await createKey(tx, actor, { name: `Machine connected on ${formatDay(today())}`, role });
    return { key };
  });
}
