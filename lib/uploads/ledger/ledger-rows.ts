import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { copyInto, copyText } from "@/db/copy";
import { type Columns, columnNames, unnest } from "@/db/unnest";
import type { Fields } from "../schemas";

/** A row of `upload_rows`, with its upload's key. */
export interface LedgerRow {
  uploadId: number;
  place: number;
  keyId: number;
  rowId: string;
  evidence: string | null;
  held: boolean;
  refused: boolean;
  record: Fields;
}

export type NewRow = LedgerRow & { print: number | null };

export const LEDGER_ROW = sql`upload_id as "uploadId", place, uploads.key_id as "keyId", upload_rows.row_id as "rowId",
  evidence, held, upload_rows.refused, record`;

const STANDING: Columns<LedgerRow> = {
  upload_id: ["int", (row) => row.uploadId],
  place: ["int", (row) => row.place],
  evidence: ["text", (row) => row.evidence],
  held: ["boolean", (row) => row.held],
  refused: ["boolean", (row) => row.refused],
};

const ALL: Columns<NewRow> = {
  ...STANDING,
  row_id: ["text", (row) => row.rowId],
  print: ["bigint", (row) => row.print],
  record: ["text", (row) => JSON.stringify(row.record)],
};

/** Runs a query that selects `LEDGER_ROW`, and perhaps more. */
export async function ledgerRows<More = object>(tx: Db, query: SQL): Promise<(LedgerRow & More)[]> {
  const found = await rows<LedgerRow & More>(tx, query);
  for (const row of found) row.record = JSON.parse(row.record as unknown as string);
  return found;
}

export async function insertLedgerRows(tx: Db, added: NewRow[]): Promise<void> {
  if (added.length > 0) await copyInto(tx, `upload_rows (${Object.keys(ALL).join(", ")})`, copyText(added, ALL));
}

/** Stores which evidence these rows are, and whether each is held or refused. */
export async function saveStanding(tx: Db, changed: LedgerRow[]): Promise<void> {
  if (changed.length === 0) return;
  await tx.execute(sql`
    insert into upload_rows (${columnNames(STANDING)}, row_id, record) select *, '', '' from ${unnest(changed, STANDING)}
    on conflict (upload_id, place) do update set evidence = excluded.evidence, held = excluded.held, refused = excluded.refused`);
}
