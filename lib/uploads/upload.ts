import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { uploads } from "@/db/schema/uploads";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { parse, type RowId, rowIdSchema } from "@/lib/common/parse";
import type { Overlap } from "./schemas";

export type Upload = typeof uploads.$inferSelect;

export type OverlapCounts = Pick<Overlap, "rows" | "changed" | "conflicts" | "alike"> & { id: number };

export const overlapsOf = (upload: Upload): OverlapCounts[] => upload.overlaps as OverlapCounts[];

/** A key's own uploads, or those of any of a person's keys. */
export function sentBy({ key, personId }: Actor): SQL {
  return key ? eq(uploads.keyId, key.id) : sql`${uploads.keyId} in (select id from keys where person_id = ${personId})`;
}

/** Whoever may see an upload may withdraw it. */
export function visibleTo(actor: Actor): SQL {
  return can(actor, "curate") ? sql`true` : sentBy(actor);
}

export async function requireUpload(db: Db, actor: Actor, given: RowId): Promise<Upload> {
  permit(actor, "report");
  const id = parse(rowIdSchema, given);
  const [upload] = await db
    .select()
    .from(uploads)
    .where(and(eq(uploads.id, id), visibleTo(actor)));
  if (upload) return upload;
  throw new AppError("not_found", `There is no upload ${id}${can(actor, "curate") ? "" : " of yours"}.`);
}

export function requireLive({ id, withdrawnAt, withdrawnBy, replacedBy }: Upload): void {
  if (!withdrawnAt) return;
  const fate = replacedBy ? `replaced by upload ${replacedBy}` : `withdrawn by ${withdrawnBy}`;
  throw new AppError("conflict", `Upload ${id} has already been ${fate}.`);
}
