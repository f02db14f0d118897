import type { KeyRole, TrustScope } from "@/db/schema/accounts";

export type Role = "visitor" | KeyRole;

export interface ReportingKey {
  id: number;
  trusted: boolean;
  scope: TrustScope;
  owners: string[];
  /** The only deployment that it may use. */
  deployment: string | null;
}

/** Whoever is asking: a visitor, a signed-in person or a key. */
export interface Actor {
  role: Role;
  /** How the audit trail names them. */
  label: string;
  /** Set for a signed-in person, never for a key. */
  personId: string | null;
  key: ReportingKey | null;
  /** The attribution revision at which `key` was read. Its trust holds for as long as that revision does. */
  keyRevision?: number;
  /** The namespaces that an author owns, case-folded. */
  owners: string[];
  /** False only for a visitor to a private instance. */
  admitted: boolean;
}

export function visitor(instanceIsPublic: boolean): Actor {
  return { role: "visitor", label: "visitor", personId: null, key: null, owners: [], admitted: instanceIsPublic };
}

/** The server acting by itself, in a job or at start-up. */
export const SYSTEM: Actor = { role: "admin", label: "system", personId: null, key: null, owners: [], admitted: true };
