import { sql } from "drizzle-orm";
import { boolean, index, integer, jsonb, pgTable, primaryKey, serial, text } from "drizzle-orm/pg-core";
import { instant, wide } from "../columns";
import { keys } from "./accounts";

export type UploadKind = "runs" | "trials";

const count = () => integer().notNull().default(0);

/** A file that a page or a command sent. */
export const uploads = pgTable(
  "uploads",
  {
    id: serial().primaryKey(),
    kind: text().$type<UploadKind>().notNull(),
    name: text().notNull(),
    digest: text().notNull(),
    keyId: integer()
      .notNull()
      .references(() => keys.id),
    /** As the audit trail names them. */
    sender: text().notNull(),
    /** The sender's name for this attempt, so that a first part sent twice opens one upload. */
    token: text(),
    /** The format, columns and options with which it was read. */
    reading: jsonb().notNull(),
    /** Its rows are new evidence, however like an earlier upload's they look. */
    separate: boolean().notNull().default(false),
    /** The place of the next row to come. */
    received: count(),
    accepted: count(),
    updated: count(),
    duplicates: count(),
    refused: count(),
    /** Of the refused: those that contradict what was stored. */
    conflicts: count(),
    overlaps: jsonb().notNull().default([]),
    createdAt: instant().notNull().defaultNow(),
    finishedAt: instant(),
    withdrawnAt: instant(),
    withdrawnBy: text(),
    replacedBy: integer(),
  },
  (table) => [index().on(table.digest), index().on(table.keyId)],
);

/** Each valid row of each live upload. As with runs, a foreign key would halve intake. */
export const uploadRows = pgTable(
  "upload_rows",
  {
    uploadId: integer().notNull(),
    place: integer().notNull(),
    /** A hash by which a row is found where its id says nothing of it. */
    print: wide(),
    /** It speaks for its evidence. A row that is not held waits behind another upload's. */
    held: boolean().notNull(),
    /** It contradicts what came before it. */
    refused: boolean().notNull(),
    /** The id of the run or trial that it makes under the upload's key. */
    rowId: text().notNull(),
    /** Shared by the rows of several uploads that are one piece of evidence. */
    evidence: text(),
    /** JSON. */
    record: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.uploadId, table.place] }),
    index("upload_rows_row_id").on(sql`hashtext(row_id)`),
    index().on(table.print).where(sql`print is not null`),
    index().on(table.evidence).where(sql`evidence is not null`),
  ],
);

export const uploadRefusals = pgTable(
  "upload_refusals",
  {
    uploadId: integer()
      .notNull()
      .references(() => uploads.id),
    place: integer().notNull(),
    /** The line, and the file where there were several. */
    location: text().notNull(),
    field: text(),
    message: text().notNull(),
    /** JSON: the row as it was written. */
    cells: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.uploadId, table.place] })],
);

/** What live reports said of a run or trial that an upload also brought: what is left once that is withdrawn. */
export const liveClaims = pgTable(
  "live_claims",
  {
    kind: text().$type<UploadKind>().notNull(),
    keyId: integer().notNull(),
    rowId: text().notNull(),
    /** A claim replaces an earlier one in the same slot. */
    slot: text().notNull(),
    how: text().$type<"report" | "sighting" | "rating">().notNull(),
    /** JSON. */
    claim: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.keyId, table.rowId, table.kind, table.slot] })],
);
