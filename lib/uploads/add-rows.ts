import { and, between, eq, sql } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { uploadRefusals, uploads } from "@/db/schema/uploads";
import { chunks } from "@/db/unnest";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { AppError } from "@/lib/common/errors";
import { giveWay } from "@/lib/common/give-way";
import { type Input, parse } from "@/lib/common/parse";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { idInFile } from "@/lib/runs/derived-id";
import { inTurn, type Work } from "./ledger/work";
import { describeOverlaps } from "./list-uploads";
import { continuedUpload, type Opening, openUpload } from "./open-upload";
import { PART_ROWS } from "./reading/part-sender";
import { cellsOf, saveRefusals } from "./refused-rows";
import { type Fields, type FileRow, type PartReply, partSchema, type Reading, type RefusedRow } from "./schemas";
import { storeRows } from "./store-rows";
import { type OverlapCounts, overlapsOf, type Upload } from "./upload";

const OVERLAPS_KEPT = 50;

export type Added = Omit<PartReply, "rejected" | "moves"> & { refused: RefusedRow[]; records: Fields[] };

function withoutEmpty(value: Fields): Fields {
  const record: Fields = {};
  for (const field in value) {
    const given = value[field];
    if (given != null && !(Array.isArray(given) && given.length === 0)) record[field] = given;
  }
  return record;
}

/** The sender's reading is not believed: each record is checked as intake would check it. */
async function checked(work: Work, upload: Upload, rows: FileRow[]): Promise<FileRow[]> {
  const key = await work.key(upload.keyId);
  return rows.map((row) => {
    if (!("record" in row)) return row;
    const { record, index, line, where } = row;
    const place = { index, line, where };
    const read = work.store.type.read({ line: 1, fields: record }, {});
    const refusal = "value" in read ? work.store.refusalOf(read.value, key) : read;
    if (refusal)
      return {
        ...place,
        field: refusal.field,
        message: refusal.message,
        cells: cellsOf(record, upload.reading as Reading),
      };
    const valid = withoutEmpty((read as { value: Fields }).value);
    valid.id ??= idInFile(upload.digest, place);
    return { index, line, where, record: valid };
  });
}

function summed(overlaps: OverlapCounts[]): OverlapCounts[] {
  const byId = new Map<number, OverlapCounts>();
  for (const overlap of overlaps) {
    const sum = byId.get(overlap.id);
    if (!sum) byId.set(overlap.id, { ...overlap });
    else for (const count of ["rows", "changed", "conflicts", "alike"] as const) sum[count] += overlap[count];
  }
  const size = ({ rows, conflicts, alike }: OverlapCounts): number => rows + conflicts + alike;
  return [...byId.values()].sort((a, b) => size(b) - size(a) || a.id - b.id).slice(0, OVERLAPS_KEPT);
}

/** Rows that came before the upload was cut off are known, unless they were refused then. */
async function refusedBefore({ tx }: Work, upload: Upload, again: FileRow[]): Promise<RefusedRow[]> {
  if (again.length === 0) return [];
  const places = between(uploadRefusals.place, again[0]?.index ?? 0, again.at(-1)?.index ?? 0);
  const found = await tx
    .select()
    .from(uploadRefusals)
    .where(and(eq(uploadRefusals.uploadId, upload.id), places));
  const byPlace = new Map(found.map((row) => [row.place, row]));
  return again.flatMap(({ index, line, where }) => {
    const row = byPlace.get(index);
    return row ? [{ index, line, where, field: row.field, message: row.message, cells: JSON.parse(row.cells) }] : [];
  });
}

/** Adds a file's rows, or the next of them, to its upload. */
export async function addRows(
  work: Work,
  actor: Actor,
  { rows, last, upload: id, ...opening }: Opening & { rows: FileRow[]; last: boolean; upload?: number },
): Promise<Added> {
  const { tx } = work;
  let { upload, replaced } = id
    ? { upload: await continuedUpload(work, actor, id, opening), replaced: [] }
    : await openUpload(work, actor, opening);
  const again = rows.filter((row) => row.index < upload.received);
  if (upload.finishedAt && again.length < rows.length)
    throw new AppError("conflict", `Upload ${upload.id} is complete.`);
  let refused = await refusedBefore(work, upload, again);
  const total = { accepted: 0, updated: 0, duplicates: again.length - refused.length, conflicts: 0, counting: 0 };
  const records: Fields[] = [];
  for (const sent of chunks(rows.slice(again.length), PART_ROWS)) {
    const part = await checked(work, upload, sent);
    const valid = new Map(part.flatMap((row) => ("record" in row ? [[row.index, row]] : [])));
    const stored = await storeRows(
      work,
      upload,
      Array.from(valid.values(), ({ index, record }) => ({ place: index, record })),
    );
    const conflicts = stored.conflicts.map(({ place, field, message }): RefusedRow => {
      const { record, ...at } = valid.get(place) as Extract<FileRow, { record: Fields }>;
      return { ...at, field, message, cells: cellsOf(record, upload.reading as Reading) };
    });
    const refusedNow = [...part.filter((row) => "message" in row), ...conflicts].sort((a, b) => a.index - b.index);
    await saveRefusals(tx, upload.id, refusedNow);
    refused = refused.concat(refusedNow);
    for (const { record } of valid.values()) records.push(record);
    for (const count of ["accepted", "updated", "duplicates", "counting"] as const) total[count] += stored[count];
    total.conflicts += conflicts.length;
    const progress = {
      received: (sent.at(-1)?.index ?? 0) + 1,
      accepted: upload.accepted + stored.accepted,
      updated: upload.updated + stored.updated,
      duplicates: upload.duplicates + stored.duplicates,
      refused: upload.refused + refusedNow.length,
      conflicts: upload.conflicts + conflicts.length,
      overlaps: summed([...overlapsOf(upload), ...stored.overlaps]),
    };
    upload = only(await tx.update(uploads).set(progress).where(eq(uploads.id, upload.id)).returning());
  }
  if (opening.replace && !id && !opening.look && total.accepted + total.updated + total.duplicates === 0) {
    const cause = refused[0]
      ? ` The first is refused: ${[refused[0].field, refused[0].message].filter(Boolean).join(": ")}.`
      : "";
    throw new AppError(
      "invalid",
      `None of these rows can be stored, so upload ${opening.replace} stays as it is.${cause}`,
    );
  }
  if (last)
    await tx.update(uploads).set({ finishedAt: sql`coalesce(finished_at, now())` }).where(eq(uploads.id, upload.id));
  return {
    ...total,
    upload: upload.id,
    overlaps: await describeOverlaps(tx, actor, upload),
    replaced,
    refused,
    records,
  };
}

/** One part of a file that the command has read. Sending a part again adds nothing. */
export async function addPart(db: Db, actor: Actor, input: Input<typeof partSchema>): Promise<PartReply> {
  const { id: keyId } = await reportingKey(db, actor);
  const part = parse(partSchema, input);
  if (part.rows.length > limit("requestRecords"))
    throw new AppError("too_large", `The request is over the limit of ${describeLimit("requestRecords", "records")}.`);
  if (part.rows.some((row, at) => row.index <= (part.rows[at - 1]?.index ?? -1)))
    throw new AppError("invalid", "rows: each index must be larger than the one before", { field: "rows" });
  await giveWay({ toPages: true });
  const isFirst = part.upload === undefined;
  const manner = {
    kind: part.file.kind,
    withdraws: isFirst && Boolean(part.replace || part.add),
    watched: isFirst && part.last && Boolean(part.replace),
  };
  const {
    refused,
    records: _,
    ...reply
  } = await inTurn(db, manner, (work) => addRows(work, actor, { ...part, keyId }));
  return { ...reply, rejected: refused.map(({ index, line, field, message }) => ({ index, line, field, message })) };
}
