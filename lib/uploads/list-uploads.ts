import { and, desc } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { uploads } from "@/db/schema/uploads";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { flagSchema } from "@/lib/common/parse";
import type { Overlap, Reading, UploadListing } from "./schemas";
import { overlapsOf, sentBy, type Upload, visibleTo } from "./upload";

export const uploadsQuerySchema = z.object({
  mine: flagSchema.optional().describe("Only the caller's own, which is all that anyone but a curator sees."),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  offset: z.coerce
    .number()
    .int()
    .min(0)
    .max(2 ** 31)
    .default(0),
});

function stateOf({ replacedBy, withdrawnAt, finishedAt }: Upload): UploadListing["state"] {
  if (withdrawnAt) return replacedBy ? "replaced" : "withdrawn";
  return finishedAt ? "complete" : "partial";
}

export function listingOf(upload: Upload): UploadListing {
  const { id, kind, name, digest, sender, separate, accepted, updated, duplicates, refused, withdrawnBy, replacedBy } =
    upload;
  return {
    ...{ id, kind, name, digest, sender },
    key: upload.keyId,
    sentAt: upload.createdAt.toISOString(),
    state: stateOf(upload),
    reading: upload.reading as Reading,
    ...{ separate, accepted, updated, duplicates, refused, withdrawnBy, replacedBy },
    withdrawnAt: upload.withdrawnAt?.toISOString() ?? null,
  };
}

/** The newest first. */
export async function listUploads(
  db: Db,
  actor: Actor,
  { mine, limit = 50, offset = 0 }: Partial<z.output<typeof uploadsQuerySchema>> = {},
): Promise<{ total: number; uploads: UploadListing[] }> {
  permit(actor, "report");
  const shown = mine ? sentBy(actor) : visibleTo(actor);
  const found = await db.select().from(uploads).where(shown).orderBy(desc(uploads.id)).limit(limit).offset(offset);
  return { total: await db.$count(uploads, shown), uploads: found.map(listingOf) };
}

/** An upload's overlaps, without the name or sender of any that the actor may not see. */
export async function describeOverlaps(db: Db, actor: Actor, upload: Upload): Promise<Overlap[]> {
  const counts = overlapsOf(upload);
  if (counts.length === 0) return [];
  const seen = await db
    .select()
    .from(uploads)
    .where(
      and(
        isAny(
          uploads.id,
          counts.map(({ id }) => id),
        ),
        visibleTo(actor),
      ),
    );
  return counts.map(({ id, ...rows }) => {
    const other = seen.find((each) => each.id === id);
    return {
      id: other?.id ?? null,
      name: other?.name ?? null,
      sender: other?.sender ?? null,
      sentAt: other?.createdAt.toISOString() ?? null,
      ...rows,
    };
  });
}
