import { and, eq, gt, isNull, ne, or, sql } from "drizzle-orm";
import { only } from "@/db/connection";
import { uploads } from "@/db/schema/uploads";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { storable } from "@/lib/common/text";
import type { Work } from "./ledger/work";
import type { Choice, SentFile } from "./schemas";
import { requireLive, requireUpload, type Upload } from "./upload";
import { takeBack } from "./withdraw";

/** A look uses no number from the sequence, and this one sorts after every other, as a new upload's does. */
const LOOK_ID = 2 ** 31 - 1;

export interface Opening extends Choice {
  file: SentFile;
  keyId: number;
  token?: string;
  look?: boolean;
}

/** Withdraws the upload named and, since the choice settles them, this sender's earlier tries at the same file. */
async function makeWay(work: Work, actor: Actor, upload: Upload, replace?: number): Promise<number[]> {
  const named = replace === undefined ? undefined : await requireUpload(work.tx, actor, replace);
  if (named?.id === upload.id)
    throw new AppError(
      "conflict",
      `Upload ${named.id} is this same file, cut off. Send it without replacing, to finish it.`,
    );
  if (named && named.kind !== upload.kind)
    throw new AppError("invalid", `Upload ${named.id} holds ${named.kind}, and this file ${upload.kind}.`);
  const tries = await work.tx
    .select()
    .from(uploads)
    .where(
      and(sameFile(upload), ne(uploads.id, upload.id), named ? ne(uploads.id, named.id) : gt(uploads.conflicts, 0)),
    )
    .orderBy(uploads.id);
  const going = [...tries, ...(named && named.replacedBy !== upload.id ? [named] : [])];
  for (const earlier of going) await takeBack(work, actor, earlier, upload.id);
  return going.map(({ id }) => id);
}

function sameFile({ keyId, kind, digest }: Pick<Upload, "keyId" | "kind" | "digest">): ReturnType<typeof and> {
  return and(eq(uploads.keyId, keyId), eq(uploads.kind, kind), eq(uploads.digest, digest), isNull(uploads.withdrawnAt));
}

/** A new upload or, where the same file read the same way was cut off, that one again. */
export async function openUpload(
  work: Work,
  actor: Actor,
  { file, keyId, token, replace, add = false, look }: Opening,
): Promise<{ upload: Upload; replaced: number[] }> {
  const { tx } = work;
  const reading = JSON.stringify(file.reading, (_, value) =>
    typeof value === "string" ? storable(value) : value,
  ).replaceAll("\\u0000", "\uFFFD");
  const isCutOff = and(isNull(uploads.finishedAt), eq(uploads.separate, add), sql`reading = ${reading}::text::jsonb`);
  const [begun] = await tx
    .select()
    .from(uploads)
    .where(and(sameFile({ ...file, keyId }), or(isCutOff, token ? eq(uploads.token, token) : undefined)))
    .limit(1);
  if (begun && token) await tx.update(uploads).set({ token }).where(eq(uploads.id, begun.id));
  const values = {
    ...file,
    reading: sql`${reading}::text::jsonb`,
    keyId,
    token,
    sender: actor.label,
    separate: add,
    createdAt: sql`clock_timestamp()`,
  };
  const upload =
    begun ??
    only(
      await tx
        .insert(uploads)
        .values({ ...values, id: look ? LOOK_ID : undefined })
        .returning(),
    );
  return { upload, replaced: add || replace ? await makeWay(work, actor, upload, replace) : [] };
}

/** The upload that a later part continues. */
export async function continuedUpload(
  { tx }: Work,
  actor: Actor,
  id: number,
  { file, keyId }: Opening,
): Promise<Upload> {
  const upload = await requireUpload(tx, actor, id);
  requireLive(upload);
  if (upload.keyId !== keyId || upload.digest !== file.digest || upload.kind !== file.kind)
    throw new AppError("conflict", `Upload ${id} is of another file, or another key began it.`);
  return upload;
}
