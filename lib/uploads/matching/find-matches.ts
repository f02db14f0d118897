import { and, desc, eq, isNull, ne, type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { uploads } from "@/db/schema/uploads";
import { arrayOf, unnest } from "@/db/unnest";
import type { ReportingKey } from "@/lib/accounts/actor";
import { countsFor } from "@/lib/accounts/trust";
import { groupsOf } from "@/lib/core/delta/trial";
import { LEDGER_ROW, type LedgerRow, ledgerRows, type NewRow } from "../ledger/ledger-rows";
import type { Work } from "../ledger/work";
import { overlapsOf, type Upload } from "../upload";
import { type Judged, judge, type Pair } from "./judge";
import { compare, printsOf } from "./likeness";

const RECENT_UPLOADS = 200;
const ROWS_SCREENED = 10;
const COMPARED_IN_ORDER = 3;
/** Of a file that is sent every night, or of sheets that all number their rows from 1. */
const PARTNERS_OF_A_ROW = 20;

export interface Arrival {
  row: NewRow;
  /** Of the skills that it names. */
  owners: string[];
}

/** An author's rows meet other senders' only within the author's namespaces, or "already known" would tell of them. */
function mayMeet(key: ReportingKey, owners: string[]): boolean {
  if (key.scope === "all") return true;
  return owners.every((owner) => (key.scope === "own" ? key.owners.includes(owner) : countsFor(key, owner)));
}

function atPlaces({ tx }: Work, ids: number[], arrivals: Arrival[]): Promise<LedgerRow[]> {
  const [first, last] = [arrivals[0]?.row.place ?? 0, arrivals.at(-1)?.row.place ?? 0];
  if (ids.length === 0) return Promise.resolve([]);
  return ledgerRows(
    tx,
    sql`select ${LEDGER_ROW} from uploads, lateral (
          select * from upload_rows where upload_id = uploads.id and place between ${first} and ${last} offset 0) upload_rows
        where uploads.id = any(${arrayOf("int", ids)})`,
  );
}

/** The uploads worth comparing row for row: the same file, those already found akin, and recent ones that start alike. */
async function comparable(
  work: Work,
  upload: Upload,
  others: SQL,
  recent: number[],
  arrivals: Arrival[],
): Promise<number[]> {
  const sameFile = await work.tx
    .select({ id: uploads.id })
    .from(uploads)
    .where(and(others, eq(uploads.digest, upload.digest), sql`accepted + updated + duplicates > 0`))
    .orderBy(sql`accepted = 0`, desc(uploads.id))
    .limit(COMPARED_IN_ORDER);
  const start = upload.received === 0 ? arrivals.slice(0, ROWS_SCREENED) : [];
  const byPlace = new Map(start.map(({ row }) => [row.place, row.record]));
  const closeness = (row: LedgerRow): number => {
    const record = byPlace.get(row.place);
    const likeness = record && compare(row.record, record);
    return likeness && likeness.differing.length < 2 ? 2 + likeness.weight - likeness.differing.length : 0;
  };
  const startAlike = groupsOf(start.length > 0 ? await atPlaces(work, recent, start) : [], (row) => row.uploadId)
    .map((rows) => ({ id: rows[0].uploadId, closeness: rows.reduce((sum, row) => sum + closeness(row), 0) }))
    .filter((other) => other.closeness > 0)
    .sort((a, b) => b.closeness - a.closeness || b.id - a.id);
  const chosen = [sameFile, overlapsOf(upload), startAlike].flatMap((list) =>
    list.slice(0, COMPARED_IN_ORDER).map(({ id }) => id),
  );
  return [...new Set(chosen)];
}

/** Most parts are wholly new. One ordered pass over each index shows that far sooner than a look-up for each row. */
async function meetAnyRow(tx: Db, upload: Upload, arrivals: Arrival[], prints: number[]): Promise<boolean> {
  const ids = arrayOf(
    "text",
    arrivals.map(({ row }) => row.rowId),
  );
  const met = await rows(
    tx,
    sql`with wanted as materialized (select id from unnest(${ids}) id),
          namesakes as materialized (
            select row_id from upload_rows where hashtext(row_id) = any(array(select hashtext(id) from wanted))),
          twins as materialized (select upload_id from upload_rows where print = any(${arrayOf("bigint", prints)}))
        select from namesakes where row_id in (select id from wanted)
        union all select from twins where upload_id <> ${upload.id} limit 1`,
  );
  return met.length > 0;
}

/** Earlier rows with the same id or the same print, each with the position of the arrival that it may be. */
async function byIdOrPrint(
  { tx, kind }: Work,
  upload: Upload,
  others: SQL,
  arrivals: Arrival[],
): Promise<(LedgerRow & { at: number })[]> {
  // Most runs have a time, and such a run is given a print only where its upload was added as new.
  const isTimed = kind === "runs" && arrivals.every(({ row }) => row.record.at !== undefined);
  const mayHavePrint = !isTimed || (await tx.$count(uploads, and(others, eq(uploads.separate, true)))) > 0;
  const prints = mayHavePrint ? printsOf(arrivals.map(({ row }) => row.record)) : [];
  if (!(await meetAnyRow(tx, upload, arrivals, prints))) return [];
  const given = unnest([...arrivals.entries()], {
    at: ["int", ([at]) => at],
    wanted_id: ["text", ([, { row }]) => row.rowId],
    wanted_print: ["bigint", ([at]) => prints[at]],
  });
  return ledgerRows(
    tx,
    sql`select given.at, found.* from ${given}, lateral (
          select ${LEDGER_ROW} from (
            select * from upload_rows where hashtext(row_id) = hashtext(wanted_id)
            union all select * from upload_rows where print = wanted_print and row_id <> wanted_id
          ) upload_rows, lateral (select * from uploads where uploads.id = upload_id offset 0) uploads
          where ${others} and (row_id = wanted_id or print = wanted_print)
          order by upload_id desc limit ${PARTNERS_OF_A_ROW}) found`,
  );
}

/** What earlier live uploads hold of these rows. A row may be matched in several. */
export async function findMatches(work: Work, upload: Upload, arrivals: Arrival[]): Promise<Judged[]> {
  const { tx } = work;
  const others = and(eq(uploads.kind, upload.kind), isNull(uploads.withdrawnAt), ne(uploads.id, upload.id)) as SQL;
  const recent = await tx
    .select({ id: uploads.id })
    .from(uploads)
    .where(others)
    .orderBy(desc(uploads.id))
    .limit(RECENT_UPLOADS);
  if (recent.length === 0 || arrivals.length === 0) return [];

  const byPlace = new Map(arrivals.map((arrival) => [arrival.row.place, arrival]));
  const inOrder = await comparable(
    work,
    upload,
    others,
    recent.map(({ id }) => id),
    arrivals,
  );
  const found: [Arrival | undefined, LedgerRow][] = [
    ...(await byIdOrPrint(work, upload, others, arrivals)).map((row): [Arrival | undefined, LedgerRow] => [
      arrivals[row.at],
      row,
    ]),
    ...(await atPlaces(work, inOrder, arrivals)).map((row): [Arrival | undefined, LedgerRow] => [
      byPlace.get(row.place),
      row,
    ]),
  ];
  const byUpload = new Map(groupsOf(found, ([, row]) => row.uploadId).map((list) => [list[0][1].uploadId, list]));
  const key = await work.key(upload.keyId);
  const judged: Judged[][] = [];
  for (const earlier of await tx
    .select()
    .from(uploads)
    .where(isAny(uploads.id, [...byUpload.keys()]))
    .orderBy(uploads.id)) {
    const theirs = await work.key(earlier.keyId);
    const pairs = (byUpload.get(earlier.id) ?? []).flatMap(([arrival, row]): Pair[] => {
      if (!arrival || (theirs.id !== key.id && !(mayMeet(key, arrival.owners) && mayMeet(theirs, arrival.owners))))
        return [];
      return [{ row: arrival.row, earlier: row, ...compare(row.record, arrival.row.record) }];
    });
    judged.push(judge(pairs, { earlier, upload, count: arrivals.length, isTrusted: theirs.trusted }));
  }
  return judged.flat();
}
