import { sql } from "drizzle-orm";
import { arrayOf } from "@/db/unnest";
import { countsFor } from "@/lib/accounts/trust";
import { groupsOf } from "@/lib/core/delta/trial";
import { LEDGER_ROW, type LedgerRow, ledgerRows } from "./ledger-rows";
import type { Work } from "./work";

export function membersOf({ tx }: Work, evidence: string[]): Promise<LedgerRow[]> {
  if (evidence.length === 0) return Promise.resolve([]);
  return ledgerRows(
    tx,
    sql`select ${LEDGER_ROW} from unnest(${arrayOf("text", [...new Set(evidence)])}) wanted,
          lateral (select * from upload_rows where evidence = wanted offset 0) upload_rows join uploads on uploads.id = upload_id`,
  );
}

/** Of the rows, those whose key is trusted for every skill that they name. */
async function trustedAmong(work: Work, members: LedgerRow[]): Promise<Set<LedgerRow>> {
  const trusted = new Set<LedgerRow>();
  for (const own of groupsOf(members, (row) => row.keyId)) {
    const key = await work.key(own[0].keyId);
    const skills = await work.skillsOf(
      key.id,
      own.map((row) => row.record),
    );
    for (const [at, row] of own.entries())
      if (skills[at]?.every(({ owner }) => countsFor(key, owner))) trusted.add(row);
  }
  return trusted;
}

/**
 * The rows whose `held` must flip, so that one stored run or trial speaks for each piece of evidence: that of the
 * earliest upload, passing over rows that were refused and keys that do not count.
 */
export async function dueToFlip(work: Work, members: LedgerRow[]): Promise<LedgerRow[]> {
  const groups = groupsOf(members, (row) => row.evidence);
  const contested = groups.filter((group) => group.some((row) => row.keyId !== group[0].keyId));
  const trusted = await trustedAmong(work, contested.flat());
  const rank = (row: LedgerRow): number => 2 * Number(row.refused) + Number(!trusted.has(row));
  return groups.flatMap((group) => {
    const holder = group.reduce((best, row) =>
      (rank(row) - rank(best) || row.uploadId - best.uploadId) < 0 ? row : best,
    );
    return group.filter((row) => row.held !== (row.keyId === holder.keyId && row.rowId === holder.rowId));
  });
}
