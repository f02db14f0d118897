import { arrayContains, eq, getTableColumns, type SQL } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { ATTRIBUTION_TOPIC, revisionOf } from "@/db/revisions";
import { keys } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import type { Actor } from "./actor";
import type { KeyRow } from "./keys/makers";
import { hashSecret } from "./secrets";

/** The key in an Authorization header, or null where it holds none. */
export function bearerOf(authorization: string | null | undefined): string | null {
  const bearer = /^Bearer(?:\s+(.*))?$/i.exec(authorization ?? "");
  return bearer && (bearer[1]?.trim() ?? "");
}

export async function actorOfKey(db: Db, secret: string): Promise<Actor> {
  const hash = hashSecret(secret);
  const find = async (where: SQL): Promise<(KeyRow & { revision: number }) | undefined> =>
    (
      await db
        .select({ ...getTableColumns(keys), revision: revisionOf(ATTRIBUTION_TOPIC) })
        .from(keys)
        .where(where)
    )[0];
  const row = (await find(eq(keys.hash, hash))) ?? (await find(arrayContains(keys.spareHashes, [hash])));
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
