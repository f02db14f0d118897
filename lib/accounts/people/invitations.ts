import { and, eq, gt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { type Db, only } from "@/db/connection";
import { invitations } from "@/db/schema/accounts";
import { DAY_MS } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import { permit } from "../access";
import type { Actor } from "../actor";
import { audit } from "../audit";
import { hasAccount, ownersSchema, PERSON_ROLES } from "../person";
import { hashSecret, newSecret } from "../secrets";
import { emailSchema } from "../sign-in/rules";

export type Invitation = typeof invitations.$inferSelect;

export const INVITATION_DAYS = 7;

export const invitationSchema = z.object({
  email: emailSchema.optional(),
  role: z.enum(PERSON_ROLES).default("author"),
  owners: ownersSchema.default([]),
});

const isOpen = (): SQL => gt(invitations.expiresAt, new Date());
const withToken = (token: string): SQL | undefined => and(eq(invitations.tokenHash, hashSecret(token)), isOpen());

/** A link that admits one person. */
export async function invite(
  db: Db,
  actor: Actor,
  origin: string,
  input: Input<typeof invitationSchema>,
): Promise<{ url: string; expiresAt: string }> {
  permit(actor, "administer");
  const terms = parse(invitationSchema, input);
  if (terms.email && (await hasAccount(db, terms.email))) {
    const advice = "Change their role, enable them or reset their password in the list of people.";
    throw new AppError("conflict", `${terms.email} has an account already. ${advice}`);
  }
  const [token, expiresAt] = [newSecret(), new Date(Date.now() + INVITATION_DAYS * DAY_MS)];
  await db.transaction(async (tx) => {
    const { id } = only(
      await tx
        .insert(invitations)
        .values({ ...terms, tokenHash: hashSecret(token), createdBy: actor.label, expiresAt })
        .returning(),
    );
    await audit(tx, actor, { action: "invitation.create", subject: `invitation ${id}`, after: terms });
  });
  return { url: `${origin}/join?token=${token}`, expiresAt: expiresAt.toISOString() };
}

export async function withdrawInvitation(db: Db, actor: Actor, id: RowId): Promise<void> {
  permit(actor, "administer");
  await db.transaction(async (tx) => {
    const [gone] = await tx
      .delete(invitations)
      .where(eq(invitations.id, parse(rowIdSchema, id)))
      .returning();
    if (!gone) throw new AppError("not_found", "This invitation has been used or withdrawn.");
    await audit(tx, actor, {
      action: "invitation.withdraw",
      subject: `invitation ${gone.id}`,
      before: { email: gone.email, role: gone.role },
    });
  });
}

export function openInvitations(db: Db, actor: Actor): Promise<Invitation[]> {
  permit(actor, "administer");
  return db.select().from(invitations).where(isOpen()).orderBy(invitations.id);
}

export async function findInvitation(db: Db, token: string): Promise<Invitation | undefined> {
  return (await db.select().from(invitations).where(withToken(token)))[0];
}

/** Uses the invitation up. */
export async function takeInvitation(tx: Db, token: string, email: string): Promise<Invitation> {
  const [taken] = await tx.delete(invitations).where(withToken(token)).returning();
  if (!taken)
    throw new AppError("forbidden", "This invitation has been used or has expired. Ask an admin for a new one.");
  if (taken.email && taken.email !== email) throw new AppError("forbidden", "This invitation is for another address.");
  return taken;
}
