import { getTableColumns, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { ATTRIBUTION_TOPIC, revisionOf } from "@/db/revisions";
import { keys } from "@/db/schema/accounts";
import { together } from "@/db/together";
import { arrayOf } from "@/db/unnest";
import { AppError } from "@/lib/common/errors";
import type { Actor } from "./actor";
import type { KeyRow } from "./keys/makers";
import { hashSecret } from "./secrets";

/** The key in an Authorization header, or null where it holds none. */
export function bearerOf(authorization: string | null | undefined): string | null {
  const bearer = /^Bearer(?:\s+(.*))?$/i.exec(authorization ?? "");
  return bearer && (bearer[1]?.trim() ?? "");
}

/** Nothing is kept between calls, so a revoked key stops at once in every process. */
const keyOfHash = together("keys", async (db, hashes: string[]) => {
  const found = new Map<string | null, KeyRow & { revision: number }>();
  for (const isSpare of [false, true]) {
    const missing = [...new Set(hashes)].filter((hash) => !found.has(hash));
    if (missing.length === 0) break;
    const matching = await db
      .select({ ...getTableColumns(keys), revision: revisionOf(ATTRIBUTION_TOPIC) })
      .from(keys)
      .where(sql`${isSpare ? sql`${keys.spareHashes} &&` : sql`${keys.hash} = any`} (${arrayOf("text", missing)})`);
    for (const row of matching) for (const hash of isSpare ? row.spareHashes : [row.hash]) found.set(hash, row);
  }
  return hashes.map((hash) => found.get(hash));
});

export async function actorOfKey(db: Db, secret: string): Promise<Actor> {
  const row = await keyOfHash(db, hashSecret(secret));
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
