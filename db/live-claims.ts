import { type SQL, sql } from "drizzle-orm";
import type { Db } from "./connection";
import type { liveClaims } from "./schema/uploads";
import { unnest } from "./unnest";

type Claimant = Pick<typeof liveClaims.$inferSelect, "kind" | "keyId" | "how">;

/** The rows of a key's live uploads that have the id `rowId`, as what follows `from`. */
export function uploadedAs({ kind, keyId }: Omit<Claimant, "how">, rowId: SQL): SQL {
  return sql`(select * from upload_rows where hashtext(row_id) = hashtext(${rowId}) offset 0) upload_rows
    join uploads on uploads.id = upload_id where upload_rows.row_id = ${rowId} and uploads.key_id = ${keyId} and uploads.kind = ${kind}`;
}

function insertClaims(tx: Db, by: Claimant, claims: { id: string }[], at: SQL, where: SQL): Promise<unknown> {
  const given = unnest(claims, {
    id: ["text", (claim) => claim.id],
    claim: ["text", (claim) => JSON.stringify(claim)],
  });
  const isRating = by.how === "rating";
  return tx.execute(sql`
    insert into live_claims (kind, key_id, row_id, slot, how, claim, at)
    select ${by.kind}, ${by.keyId}, given.id, ${isRating ? sql`'rating'` : sql`md5(claim)`}, ${by.how}, claim, ${at}
    from ${given} where ${where}
    on conflict (key_id, row_id, kind, slot) do ${isRating ? sql`update set claim = excluded.claim, at = excluded.at` : sql`nothing`}`);
}

/** Keeps what live reports say of stored rows that an upload also brought, so that withdrawing it loses none of it. */
export async function noteLiveClaims(tx: Db, by: Claimant, claims: { id: string }[]): Promise<void> {
  if (claims.length === 0) return;
  await insertClaims(
    tx,
    by,
    claims,
    sql`clock_timestamp()`,
    sql`(select true from ${uploadedAs(by, sql`given.id`)} and held limit 1)`,
  );
}

/** Keeps stored rows as they are before the first upload speaks of them. */
export async function noteBeforeUploads(tx: Db, by: Omit<Claimant, "how">, stored: { id: string }[]): Promise<void> {
  if (stored.length === 0) return;
  const isFirst = sql`(select true from ${uploadedAs(by, sql`given.id`)} and held limit 1) is null`;
  await insertClaims(tx, { ...by, how: "report" }, stored, sql`to_timestamp(0)`, isFirst);
}
