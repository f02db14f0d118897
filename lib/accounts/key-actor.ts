import { eq, getTableColumns } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { ATTRIBUTION_TOPIC, revisionOf } from "@/db/revisions";
import { keys } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import type { Actor } from "./actor";
import { hashSecret } from "./secrets";

/** The key in an Authorization header, or null where it holds none. */
export function bearerOf(authorization: string | null | undefined): string | null {
  const bearer = /^Bearer(?:\s+(.*))?$/i.exec(authorization ?? "");
  return bearer && (bearer[1]?.trim() ?? "");
}

export async function actorOfKey(db: Db, secret: string): Promise<Actor> {
  const [row] = await db
    .select({ ...getTableColumns(keys), revision: revisionOf(ATTRIBUTION_TOPIC) })
    .from(keys)
    .where(eq(keys.hash, hashSecret(secret)));
  if (!row) throw new AppError("unauthenticated", "This key is not known here.");
  if (row.revokedAt) throw new AppError("unauthenticated", "This key has been revoked.");
  const { id, trusted, scope, owners, deployment } = row;
  return {
    role: row.role,
    label: `key ${id} (${row.name})`,
    personId: null,
    key: { id, trusted, scope, owners, deployment },
    keyRevision: row.revision,
    owners: row.role === "author" ? owners : [],
    admitted: true,
  };
}
