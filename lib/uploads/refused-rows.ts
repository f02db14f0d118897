import { and, eq, gt, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { uploadRefusals } from "@/db/schema/uploads";
import { unnest } from "@/db/unnest";
import type { Actor } from "@/lib/accounts/actor";
import type { RowId } from "@/lib/common/parse";
import { storable } from "@/lib/common/text";
import { type Cell, toCsv } from "@/lib/decoding/write-csv";
import type { Fields, Reading, RefusedRow } from "./schemas";
import { requireUpload } from "./upload";

const AT_ONCE = 2000;
const OTHER_CELLS = "Further cells";
const ADDED = ["Refused at", "Refused because"];

type Refused = Pick<RefusedRow, "field" | "message" | "cells"> & { location: string };

const locationOf = ({ where, line, index }: RefusedRow): string =>
  where ?? (line ? `line ${line}` : `record ${index + 1}`);

/** A record under its file's own column names, for a row whose cells were not sent. */
export function cellsOf(record: Fields, { columns }: Reading): Fields {
  const taken = columns.filter(({ field }, at) => field && columns.findIndex((other) => other.field === field) === at);
  return taken.length === 0
    ? record
    : Object.fromEntries(taken.map(({ name, field }) => [name, record[field as string]]));
}

/** The file's own columns, so that the mended rows can be sent as they are, and then the place and the cause. */
function tableOf({ columns }: Reading): { header: Cell[]; rowOf(refused: Refused): Cell[] } {
  const names = columns.map(({ name }) => name).filter((name) => !ADDED.includes(name) && name !== OTHER_CELLS);
  const cell = (value: unknown): Cell =>
    typeof value === "object" && value !== null ? JSON.stringify(value) : (value as Cell);
  return {
    header: [...names, ...ADDED, OTHER_CELLS],
    rowOf({ cells = {}, location, field, message }) {
      const others = Object.entries(cells).filter(([name]) => name && !names.includes(name) && !ADDED.includes(name));
      const rest = others.length > 0 ? (cells[OTHER_CELLS] ?? Object.fromEntries(others)) : null;
      const own = names.map((name) => (Object.hasOwn(cells, name) ? cell(cells[name]) : null));
      return [...own, location, field ? `${field}: ${message}` : message, cell(rest)];
    },
  };
}

export function refusedCsv(reading: Reading, refused: RefusedRow[]): string | null {
  const { header, rowOf } = tableOf(reading);
  return refused.length > 0
    ? toCsv([header, ...refused.map((row) => rowOf({ ...row, location: locationOf(row) }))])
    : null;
}

export async function saveRefusals(tx: Db, uploadId: number, refused: RefusedRow[]): Promise<void> {
  if (refused.length === 0) return;
  const given = unnest(refused, {
    place: ["int", (row) => row.index],
    location: ["text", (row) => storable(locationOf(row))],
    field: ["text", (row) => row.field && storable(row.field)],
    message: ["text", (row) => storable(row.message)],
    cells: ["text", (row) => JSON.stringify(row.cells ?? {})],
  });
  await tx.execute(
    sql`insert into upload_refusals (upload_id, place, location, field, message, cells) select ${uploadId}, * from ${given}`,
  );
}

/** An upload's refused rows as a table, in batches. */
export async function refusedRows(db: Db, actor: Actor, id: RowId): Promise<AsyncGenerator<Cell[][]>> {
  const upload = await requireUpload(db, actor, id);
  const { header, rowOf } = tableOf(upload.reading as Reading);
  return (async function* () {
    yield [header];
    for (let after: number | undefined = -1; after !== undefined; ) {
      const found: (typeof uploadRefusals.$inferSelect)[] = await db
        .select()
        .from(uploadRefusals)
        .where(and(eq(uploadRefusals.uploadId, upload.id), gt(uploadRefusals.place, after)))
        .orderBy(uploadRefusals.place)
        .limit(AT_ONCE);
      if (found.length > 0) yield found.map((row) => rowOf({ ...row, cells: JSON.parse(row.cells) }));
      after = found.at(-1)?.place;
    }
  })();
}
