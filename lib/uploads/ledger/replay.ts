import { type SQL, sql } from "drizzle-orm";
import { rows } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import { noteBeforeUploads, uploadedAs } from "@/db/live-claims";
import { liveClaims, uploads } from "@/db/schema/uploads";
import { arrayOf } from "@/db/unnest";
import { compareCodePoints } from "@/lib/common/text";
import { groupsOf } from "@/lib/core/delta/trial";
import { skillsById } from "@/lib/skills/lookup";
import type { Claim, Merged, Stored } from "../stores/store";
import { LEDGER_ROW, type LedgerRow, ledgerRows, saveStanding } from "./ledger-rows";
import type { Work } from "./work";

export type Outcome = Merged<Stored> | { outcome: "accepted"; row: Stored };

/** Applies one claim to the rows by id, as intake does. */
export function applyClaim({ store }: Work, state: Map<string, Stored>, claim: Claim, sent: Stored): Outcome {
  const known = state.get(claim.id);
  if (!known && claim.how === "rating") return { outcome: "duplicate" };
  const result: Outcome = known ? store.merge(known, sent, claim) : { outcome: "accepted", row: sent };
  if ("row" in result) state.set(claim.id, result.row);
  return result;
}

const wanted = (ids: string[]): SQL => sql`unnest(${arrayOf("text", ids)}) wanted`;

async function liveClaimsOn({ tx, kind, store }: Work, keyId: number, ids: string[]): Promise<Claim[]> {
  const found = await rows<Omit<Claim, "record"> & { claim: string }>(
    tx,
    sql`select row_id as id, how, claim, ${isoTime(liveClaims.at)} as now from live_claims
        where key_id = ${keyId} and kind = ${kind} and row_id = any(${arrayOf("text", ids)}) order by at`,
  );
  const said = found.map(({ claim, ...rest }) => ({ ...rest, row: JSON.parse(claim) as Stored }));
  const skills = await skillsById(tx, [...new Set(said.flatMap(({ row }) => store.skillIdsOf(row)))]);
  return said.map(({ row, ...claim }) => ({
    ...claim,
    record: store.recordOf(
      row,
      store.skillIdsOf(row).map((id) => skills.get(id)?.slug ?? ""),
    ),
  }));
}

/** Builds these runs or trials again from what live reports and live uploads say of them, in the order of arrival. */
export async function replay(work: Work, keyId: number, ids: string[]): Promise<Set<string>> {
  const { tx, kind, store } = work;
  const before = await store.load(tx, keyId, ids);
  const held = await ledgerRows<{ now: string }>(
    tx,
    sql`select claimed.* from ${wanted(ids)}, lateral (
          select ${LEDGER_ROW}, ${isoTime(uploads.createdAt)} as now from ${uploadedAs({ kind, keyId }, sql`wanted`)} and held offset 0
        ) claimed order by "uploadId", place`,
  );
  const claims: (Claim & { from?: LedgerRow })[] = [
    ...(await liveClaimsOn(work, keyId, ids)),
    ...held.map((from) => ({ id: from.rowId, record: from.record, now: from.now, how: "upload" as const, from })),
  ].sort((a, b) => compareCodePoints(a.now, b.now));
  const key = await work.key(keyId);
  const skills = await work.skillsOf(
    keyId,
    claims.map((claim) => claim.record),
  );
  const after = new Map<string, Stored>();
  const rejudged: LedgerRow[] = [];
  for (const [at, claim] of claims.entries()) {
    const refused = applyClaim(work, after, claim, store.rowOf(claim, key, skills[at] ?? [])).outcome === "conflict";
    if (claim.from && claim.from.refused !== refused) rejudged.push({ ...claim.from, refused });
  }
  await work.write(keyId, before, after);
  await saveStanding(tx, rejudged);
  const stillUploaded = new Set(held.map((row) => row.rowId));
  const liveAlone = ids.filter((id) => !stillUploaded.has(id));
  await tx.execute(
    sql`delete from live_claims where key_id = ${keyId} and kind = ${kind} and row_id = any(${arrayOf("text", liveAlone)})`,
  );
  return new Set(after.keys());
}

/**
 * Flips whether each of `flipping` is held, and brings the stored runs or trials in line with that and with the
 * loss of `gone`. Gives those of the rows whose run or trial is stored afterwards.
 */
export async function restack(work: Work, flipping: LedgerRow[], gone: LedgerRow[] = []): Promise<Set<LedgerRow>> {
  const { tx, kind, store } = work;
  for (const rising of groupsOf(
    flipping.filter((row) => !row.held),
    (row) => row.keyId,
  )) {
    const { keyId } = rising[0];
    const spokenFor = new Set(gone.filter((row) => row.keyId === keyId).map((row) => row.rowId));
    const stored = await store.load(
      tx,
      keyId,
      rising.map((row) => row.rowId).filter((id) => !spokenFor.has(id)),
    );
    await noteBeforeUploads(tx, { kind, keyId }, [...stored.values()]);
  }
  for (const row of flipping) row.held = !row.held;
  await saveStanding(tx, flipping);
  const stored = new Set<LedgerRow>();
  for (const own of groupsOf([...gone, ...flipping], (row) => row.keyId)) {
    const ids = await replay(work, own[0].keyId, [...new Set(own.map((row) => row.rowId))]);
    for (const row of own) if (ids.has(row.rowId)) stored.add(row);
  }
  return stored;
}
