import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import type { UploadKind } from "@/db/schema/uploads";
import { arrayOf, chunks } from "@/db/unnest";
import { dueToFlip, membersOf } from "./holders";
import { restack } from "./replay";
import { Work } from "./work";

const AT_ONCE = 2500;

/** Where several keys sent the same evidence, has a trusted one speak for it. The caller holds `lockAttribution`. */
export async function retrustUploads(tx: Db, keyIds: number[]): Promise<void> {
  for (const kind of ["runs", "trials"] satisfies UploadKind[]) {
    const shared = await rows<{ evidence: string }>(
      tx,
      sql`select distinct evidence from upload_rows join uploads on uploads.id = upload_id
          where evidence is not null and kind = ${kind} and key_id = any(${arrayOf("int", keyIds)})`,
    );
    const work = new Work(tx, kind);
    for (const some of chunks(shared, AT_ONCE))
      await restack(
        work,
        await dueToFlip(
          work,
          await membersOf(
            work,
            some.map((row) => row.evidence),
          ),
        ),
      );
    await work.refreshFigures();
  }
}

/** Trials that a curator has deleted are no longer known from their uploads, and no withdrawal brings them back. */
export async function forgetDeletedTrials(tx: Db): Promise<void> {
  await tx.execute(sql`
    with gone as (
      select upload_id, place, evidence from upload_rows join uploads on uploads.id = upload_id
      where kind = 'trials' and held and not exists (select from trials where trials.key_id = uploads.key_id and trials.id = row_id)
    )
    delete from upload_rows where (upload_id, place) in (
      select upload_id, place from gone union select upload_id, place from upload_rows where evidence in (select evidence from gone))`);
  await tx.execute(sql`
    delete from live_claims where kind = 'trials'
      and not exists (select from trials where trials.key_id = live_claims.key_id and trials.id = row_id)`);
}
