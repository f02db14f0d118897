import { noteBeforeUploads } from "@/db/live-claims";
import { countsFor } from "@/lib/accounts/trust";
import { quote } from "@/lib/common/text";
import { groupsOf } from "@/lib/core/delta/trial";
import type { Refusal } from "@/lib/decoding/record-type";
import { dueToFlip, membersOf } from "./ledger/holders";
import { insertLedgerRows, type LedgerRow, type NewRow, saveStanding } from "./ledger/ledger-rows";
import { applyClaim, restack } from "./ledger/replay";
import type { Work } from "./ledger/work";
import { findMatches } from "./matching/find-matches";
import type { Judged } from "./matching/judge";
import { isTimelessId, printsOf } from "./matching/likeness";
import type { Fields } from "./schemas";
import type { Claim } from "./stores/store";
import type { OverlapCounts, Upload } from "./upload";

export interface StoredRows {
  accepted: number;
  updated: number;
  duplicates: number;
  counting: number;
  conflicts: (Refusal & { place: number })[];
  overlaps: OverlapCounts[];
}

function newRows(upload: Upload, records: { place: number; record: Fields }[]): NewRow[] {
  const rows = records.map(({ place, record }): NewRow => {
    const rowId = upload.separate ? `${record.id}#${upload.id}` : (record.id as string);
    return {
      uploadId: upload.id,
      keyId: upload.keyId,
      place,
      rowId,
      record,
      evidence: null,
      held: true,
      refused: false,
      print: null,
    };
  });
  const needsPrint = (row: NewRow): boolean => upload.separate || upload.kind === "trials" || isTimelessId(row.rowId);
  if (!rows.some(needsPrint)) return rows;
  const prints = printsOf(rows.map((row) => row.record));
  for (const [at, row] of rows.entries()) if (needsPrint(row)) row.print = prints[at] as number;
  return rows;
}

/** Makes each row one piece of evidence with its best match, and settles which of them is held. */
async function joinEvidence(work: Work, matches: Judged[]): Promise<Map<LedgerRow, Judged>> {
  const cost = (match: Judged): number => 2 * Number(match.differing.length > 0) + Number(match.earlier.refused);
  const evidenceOf = ({ evidence, uploadId, place }: LedgerRow): string => evidence ?? `${uploadId}:${place}`;
  const twins = matches
    .filter(({ verdict }) => verdict !== "alike" && verdict !== "clash")
    .sort((a, b) => cost(a) - cost(b));
  const members = await membersOf(
    work,
    twins.flatMap(({ earlier }) => earlier.evidence ?? []),
  );
  // A row that an earlier part of this upload has matched is taken.
  const taken = new Set(members.filter((row) => row.uploadId === twins[0]?.row.uploadId).map((row) => row.evidence));
  const joined = new Map<LedgerRow, Judged>();
  const founders: LedgerRow[] = [];
  for (const twin of twins) {
    const { row, earlier } = twin;
    const evidence = evidenceOf(earlier);
    if (joined.has(row) || taken.has(evidence)) continue;
    taken.add(evidence);
    joined.set(row, twin);
    if (earlier.evidence === null) founders.push({ ...earlier, evidence });
    Object.assign(row, { evidence, held: false, refused: twin.verdict === "contradicts" && !earlier.refused });
  }
  await saveStanding(work.tx, founders);
  const flipping = await dueToFlip(work, [...members, ...founders, ...joined.keys()]);
  for (const row of flipping) if (joined.has(row)) row.held = true;
  await restack(
    work,
    flipping.filter((row) => !joined.has(row)),
  );
  return joined;
}

function countOverlaps(matches: Judged[]): OverlapCounts[] {
  const told = matches.filter(({ row, earlier, verdict }) => !earlier.refused && (verdict !== "clash" || row.refused));
  return groupsOf(told, ({ earlier }) => earlier.uploadId)
    .map((own) => {
      const known = own.filter(({ row, verdict }) => verdict !== "alike" && !row.refused);
      const isPassedOver = ({ row, isFuller, verdict }: Judged): boolean =>
        verdict === "reread" || (isFuller && !row.held);
      return {
        id: own[0].earlier.uploadId,
        rows: known.length,
        changed: known.filter(isPassedOver).length,
        conflicts: own.filter(({ row, verdict }) => verdict !== "alike" && row.refused).length,
        alike: own.filter(({ row, verdict }) => verdict === "alike" && row.evidence === null).length,
      };
    })
    .filter(({ rows, conflicts, alike }) => rows + conflicts + alike > 0);
}

function contradiction({ differing: [field = ""], row, earlier }: Judged): Refusal {
  return {
    field,
    message: `is ${quote(row.record[field])}, but an earlier upload has this row with ${quote(earlier.record[field])}`,
  };
}

/** Records valid rows as an upload's, and stores those that no other upload speaks for. */
export async function storeRows(
  work: Work,
  upload: Upload,
  records: { place: number; record: Fields }[],
): Promise<StoredRows> {
  const { tx, store, kind } = work;
  const key = await work.key(upload.keyId);
  const rows = newRows(upload, records);
  const skills = await work.skillsOf(
    key.id,
    rows.map((row) => row.record),
  );
  const arrivals = rows.map((row, at) => ({ row, owners: (skills[at] ?? []).map((skill) => skill.owner) }));
  const matches = upload.separate ? [] : await findMatches(work, upload, arrivals);
  const joined = await joinEvidence(work, matches);

  const before = await store.load(tx, key.id, [...new Set(rows.filter((row) => row.held).map((row) => row.rowId))]);
  await noteBeforeUploads(tx, { kind, keyId: key.id }, [...before.values()]);
  const [after, now] = [new Map(before), upload.createdAt.toISOString()];
  const result: StoredRows = { accepted: 0, updated: 0, duplicates: 0, counting: 0, conflicts: [], overlaps: [] };
  for (const [at, { row, owners }] of arrivals.entries()) {
    if (!row.held) {
      if (row.refused) result.conflicts.push({ place: row.place, ...contradiction(joined.get(row) as Judged) });
      else result.duplicates++;
      continue;
    }
    const claim: Claim = { id: row.rowId, record: row.record, now, how: "upload" };
    const applied = applyClaim(work, after, claim, store.rowOf(claim, key, skills[at] ?? []));
    row.refused = applied.outcome === "conflict";
    if (applied.outcome === "conflict")
      result.conflicts.push({ place: row.place, field: applied.field, message: applied.message });
    else if (applied.outcome === "duplicate") result.duplicates++;
    else {
      result[applied.outcome]++;
      if (store.counts(applied.row) && owners.every((owner) => countsFor(key, owner))) result.counting++;
    }
  }
  await work.write(key.id, before, after);
  await insertLedgerRows(tx, rows);
  return { ...result, overlaps: countOverlaps(matches) };
}
