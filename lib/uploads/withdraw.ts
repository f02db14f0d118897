import { eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { uploadRefusals, uploads } from "@/db/schema/uploads";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import type { RowId } from "@/lib/common/parse";
import { forgetIdleMeanings } from "@/lib/skills/resolve-logged";
import { dueToFlip, membersOf } from "./ledger/holders";
import { LEDGER_ROW, ledgerRows } from "./ledger/ledger-rows";
import { restack } from "./ledger/replay";
import { inTurn, type Work } from "./ledger/work";
import type { Withdrawal } from "./schemas";
import { requireLive, requireUpload, type Upload } from "./upload";

const AT_ONCE = 5000;

type Counts = Omit<Withdrawal, "moves">;

/** Takes an upload's rows away, and lets other uploads and live reports speak for what they brought too. */
export async function takeBack(work: Work, actor: Actor, upload: Upload, replacedBy?: number): Promise<Counts> {
  const { tx } = work;
  requireLive(upload);
  const counts = { removed: 0, kept: 0 };
  for (let from = 0; from < upload.received; ) {
    const gone = await ledgerRows(
      tx,
      sql`with gone as (
            delete from upload_rows where ctid = any(array(
              select ctid from upload_rows where upload_id = ${upload.id} and place >= ${from} order by place limit ${AT_ONCE}))
            returning *)
          select ${LEDGER_ROW} from gone upload_rows join uploads on uploads.id = upload_id order by place`,
    );
    from = (gone.at(-1)?.place ?? upload.received) + 1;
    const others = await membersOf(
      work,
      gone.flatMap((row) => row.evidence ?? []),
    );
    const stored = await restack(
      work,
      await dueToFlip(work, others),
      gone.filter((row) => row.held),
    );
    const shared = new Set(others.map((row) => row.evidence));
    const brought = new Map(gone.filter((row) => !row.refused).map((row) => [row.rowId, row]));
    for (const row of brought.values()) counts[stored.has(row) || shared.has(row.evidence) ? "kept" : "removed"]++;
  }
  await forgetIdleMeanings(tx, upload.keyId, [...work.thinned]);
  await tx.delete(uploadRefusals).where(eq(uploadRefusals.uploadId, upload.id));
  await tx
    .update(uploads)
    .set({ withdrawnAt: sql`now()`, withdrawnBy: actor.label, replacedBy })
    .where(eq(uploads.id, upload.id));
  await audit(tx, actor, {
    action: replacedBy ? "upload.replace" : "upload.withdraw",
    subject: `upload ${upload.id}`,
    before: { name: upload.name, sender: upload.sender, digest: upload.digest },
    after: { ...counts, replacedBy },
  });
  return counts;
}

/** Returns once scores and deltas are as if the upload had never come. */
export async function withdrawUpload(db: Db, actor: Actor, id: RowId, { look = false } = {}): Promise<Withdrawal> {
  const { kind } = await requireUpload(db, actor, id);
  const done = await inTurn(db, { kind, look, withdraws: true, watched: true }, async (work) =>
    takeBack(work, actor, await requireUpload(work.tx, actor, id)),
  );
  return done as Withdrawal;
}
