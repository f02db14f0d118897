import { eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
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
    .select()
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
    owners: row.role === "author" ? owners : [],
    admitted: true,
  };
}
