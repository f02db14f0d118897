import { and, eq, gt } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { invitations, people } from "@/db/schema/accounts";
import { SYSTEM } from "../actor";
import { audit } from "../audit";
import { isClaimed } from "../person";
import { readPolicy } from "../policy";

export const OIDC_PROVIDER = "oidc";

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** Everyone whom the provider signs in may join, as an author. */
  open: boolean;
  /** Domains whose addresses the provider hands out itself, and so need no `email_verified`. */
  emailDomains: string[];
}

interface Arrival {
  id: string;
  email: string;
  emailVerified: boolean;
}

export function oidcSettings(): OidcSettings | null {
  const { SKILLGAUGE_OIDC_ISSUER: issuer, SKILLGAUGE_OIDC_CLIENT_ID: clientId } = process.env;
  if (!issuer || !clientId) return null;
  return {
    issuer: issuer.replace(/\/+$/, ""),
    clientId,
    clientSecret: process.env.SKILLGAUGE_OIDC_CLIENT_SECRET,
    open: process.env.SKILLGAUGE_OIDC_OPEN === "true",
    emailDomains: (process.env.SKILLGAUGE_OIDC_EMAIL_DOMAINS ?? "").toLowerCase().match(/[^\s,@]+/g) ?? [],
  };
}

/**
 * Whether an address that comes with no `email_verified` is the person's own. Another tenant of Entra ID, or a guest's
 * home directory (`idp`), can write any address, so only the configured issuer's own members are believed.
 */
export function isDirectoryAddress({ issuer, emailDomains }: OidcSettings, claims: Record<string, unknown>): boolean {
  const { email, email_verified, iss, idp = iss, xms_edov: ownsDomain = true } = claims;
  const domain = /^[^@]+@([^@]+)$/.exec(String(email).toLowerCase())?.[1] ?? "";
  const isMember = String(iss).replace(/\/+$/, "") === issuer && idp === iss;
  return (
    email_verified === undefined && emailDomains.includes(domain) && isMember && /^(true|1)$/i.test(String(ownsDomain))
  );
}

/** An invitation to an address holds only where the provider vouches for that address. */
async function invitationOf(
  db: Db,
  { email, emailVerified }: Arrival,
): Promise<typeof invitations.$inferSelect | undefined> {
  if (!emailVerified) return undefined;
  return (
    await db
      .select()
      .from(invitations)
      .where(and(eq(invitations.email, email.toLowerCase()), gt(invitations.expiresAt, new Date())))
  )[0];
}

export async function mayJoinFromProvider(db: Db, arrival: Arrival): Promise<boolean> {
  if (await invitationOf(db, arrival)) return true;
  return (await isClaimed(db)) && Boolean(oidcSettings()?.open || (await readPolicy(db))?.openSignUp);
}

export async function admitFromProvider(db: Db, arrival: Arrival): Promise<void> {
  await db.transaction(async (tx) => {
    const invitation = await invitationOf(tx, arrival);
    const { role = "author", owners = [] } = invitation ?? {};
    if (invitation) await tx.delete(invitations).where(eq(invitations.id, invitation.id));
    await tx.update(people).set({ role, owners }).where(eq(people.id, arrival.id));
    await audit(
      tx,
      { ...SYSTEM, label: arrival.email },
      { action: "person.join", subject: arrival.email, after: { role, owners, by: "identity provider" } },
    );
  });
}
