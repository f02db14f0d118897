import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { people, verifications } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import type { Input } from "@/lib/common/parse";
import { parse } from "@/lib/common/parse";
import { originOf } from "@/lib/common/settings/instance";
import { permit } from "../access";
import type { Actor } from "../actor";
import { audit } from "../audit";
import { actorOfPerson, type Person, requirePerson } from "../person";
import { countingFailures } from "../rate-limits";
import { newSecret } from "../secrets";
import { authFor } from "./auth";
import { dropResetLinks } from "./reset-links";
import { emailSchema, passwordSchema } from "./rules";
import { type Cookies, refusedAs, signIn } from "./sessions";

const RESET_MS = 24 * 3_600_000;

/** As better-auth's own reset looks it up. */
const identifierOf = (token: string): string => `reset-password:${token}`;

const personSchema = z.object({ email: emailSchema });

/** A link for the admin to pass on: there is no mail server. It cancels any earlier link for that person. */
export async function issuePasswordReset(
  db: Db,
  actor: Actor,
  origin: string,
  input: Input<typeof personSchema>,
): Promise<{ url: string; expiresAt: string }> {
  permit(actor, "administer");
  const person = await requirePerson(db, parse(personSchema, input).email);
  if (person.disabled) throw new AppError("conflict", `${person.email} is disabled. Enable them first.`);
  const [token, expiresAt] = [newSecret(), new Date(Date.now() + RESET_MS)];
  const { internalAdapter } = await (await authFor(db, origin)).$context;
  const link = await internalAdapter.createVerificationValue({
    identifier: identifierOf(token),
    value: person.id,
    expiresAt,
  });
  if (!link) throw new Error("The reset link was not stored.");
  await db.transaction(async (tx) => {
    await tx.update(verifications).set({ createdBy: actor.label }).where(eq(verifications.id, link.id));
    await dropResetLinks(tx, { for: person.id, except: link.id });
    await audit(tx, actor, { action: "person.reset-link", subject: person.email });
  });
  return { url: `${origin}/reset?token=${token}`, expiresAt: expiresAt.toISOString() };
}

const resetSchema = z.object({ token: z.string().max(200), password: passwordSchema });

/** Whose password a link would reset, if it still works. */
export async function personToReset(db: Db, origin: string, token: string): Promise<Person | undefined> {
  const { internalAdapter } = await (await authFor(db, origin)).$context;
  const link = await internalAdapter.findVerificationValue(identifierOf(token));
  if (!link || link.expiresAt < new Date()) return undefined;
  const [person] = await db.select().from(people).where(eq(people.id, link.value));
  return person?.disabled ? undefined : person;
}

/** Ends the person's other sessions, and signs them in. */
export async function resetPassword(db: Db, headers: Headers, input: Input<typeof resetSchema>): Promise<Cookies> {
  const { token, password } = parse(resetSchema, input);
  const auth = await authFor(db, originOf(headers));
  const spent = new AppError("forbidden", "This link has been used or has expired. Ask an admin for a new one.");
  const person = await personToReset(db, originOf(headers), token);
  if (!person) throw spent;
  await auth.api.resetPassword({ body: { token, newPassword: password } }).catch(refusedAs(spent));
  await dropResetLinks(db, { for: person.id });
  await audit(db, actorOfPerson(person), { action: "person.password", subject: person.email });
  return signIn(db, headers, { email: person.email, password });
}

const changeSchema = z.object({ current: z.string(), password: passwordSchema });

export async function changePassword(
  db: Db,
  actor: Actor,
  headers: Headers,
  input: Input<typeof changeSchema>,
): Promise<Cookies> {
  permit(actor, "member");
  const { current, password } = parse(changeSchema, input);
  const auth = await authFor(db, originOf(headers));
  const body = { currentPassword: current, newPassword: password, revokeOtherSessions: true };
  const changed = await countingFailures(headers, actor.label, () =>
    auth.api
      .changePassword({ body, headers, returnHeaders: true })
      .catch(refusedAs(new AppError("invalid", "The current password is wrong."))),
  );
  if (actor.personId) await dropResetLinks(db, { for: actor.personId });
  await audit(db, actor, { action: "person.password", subject: actor.label });
  return changed.headers.getSetCookie();
}
