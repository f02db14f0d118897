import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { describeLimit } from "@/lib/common/settings/limits";
import { headerFieldOf, namesIn, readColumns } from "@/lib/decoding/columns";
import type { FieldOf } from "@/lib/decoding/header";
import type { RawRecord } from "@/lib/decoding/raw-record";
import { openRecords, type RecordList } from "@/lib/decoding/read-records";
import { parseRecords } from "@/lib/decoding/record-reader";
import { idMaker } from "../content-id";
import { taskRecords } from "../task-record";
import { trialRecords } from "../trial-record";
import type { ImportOptions, Reading, Source } from "./reading";

function has({ fields = {} }: RawRecord, field: string, fieldOf: FieldOf): boolean {
  return Object.entries(fields).some(([name, value]) => fieldOf(name) === field && value != null && value !== "");
}

function withSkill(record: RawRecord, skill: string | undefined, fieldOf: FieldOf): RawRecord {
  if (!skill || !record.fields || has(record, "skills", fieldOf)) return record;
  const others = Object.entries(record.fields).filter(([name]) => fieldOf(name) !== "skills");
  return { ...record, fields: { ...Object.fromEntries(others), skills: skill } };
}

const orTaskField =
  (fieldOf: FieldOf): FieldOf =>
  (name) =>
    fieldOf(name) ?? (trialRecords.fieldOf(name) ? undefined : taskRecords.fieldOf(name));

async function listRecords(
  bytes: Uint8Array,
  { sheet, anyHeader, mostRecords = Number.POSITIVE_INFINITY, ...options }: ImportOptions,
): Promise<RecordList> {
  const { batches, ...layout } = await openRecords([bytes], {
    fieldOf: orTaskField(headerFieldOf(trialRecords, options)),
    sheet,
    anyHeader,
  });
  const records: RawRecord[] = [];
  for await (const batch of batches) {
    if (records.length + batch.length > mostRecords)
      throw new AppError("too_large", `A file is over the limit of ${describeLimit("requestRecords", "records")}.`);
    for (const record of batch) records.push(record);
  }
  return { ...layout, records };
}

/** Skillgauge's own trials and tasks, as JSON, JSON Lines, CSV or a workbook. Null if the file holds neither. */
export async function readDataSet(bytes: Uint8Array, { file, options }: Source): Promise<Reading | null> {
  const list = await listRecords(bytes, { ...options, anyHeader: options.anyHeader && file.role === "named" });
  const names = namesIn(list.names, list.records);
  const { type, columns, map } = readColumns(trialRecords, names, list.records, options);
  const fieldOf = orTaskField(type.fieldOf);
  const needed = file.role === "named" ? 1 : 2;
  const isOurs = (record: RawRecord): boolean =>
    ["task", "condition", "prompt"].filter((field) => has(record, field, fieldOf)).length >= needed;
  // A table that was named, and has some known column, is shown so that its other columns can be mapped.
  if (!list.records.some(isOurs) && !(file.role === "named" && list.names)) return null;
  const isTask = (record: RawRecord): boolean => has(record, "prompt", fieldOf) && !has(record, "condition", fieldOf);
  const records = list.records.map((record) => withSkill(record, options.skill ?? file.enclosingSkill, fieldOf));
  const taskPlaces = new Set(records.flatMap((record, index) => (isTask(record) ? [index] : [])));
  const trials = parseRecords(type, { ...list, records }, options);
  const tasks = parseRecords(taskRecords, { ...list, records: taskPlaces.size > 0 ? records : [] });
  const [idOf, wholeFile] = [idMaker("file"), digestOf(trials.valid.map(({ value }) => value))];
  const namesOthers = options.skill && list.records.some((record) => has(record, "skills", fieldOf));
  const { dateOrder, decimal } = trials.conventions;
  const ofTasks = (name: string): string | null => (taskPlaces.size > 0 && taskRecords.fieldOf(name)) || null;
  return {
    trials: trials.valid.map(({ value, ...place }) => ({
      ...place,
      record: { ...value, id: value.id ?? idOf([value, value.at ?? wholeFile]) },
    })),
    tasks: tasks.valid
      .filter(({ index }) => taskPlaces.has(index))
      .map(({ value, ...place }) => ({ ...place, record: value })),
    refused: [
      ...trials.rejected.filter(({ index }) => !taskPlaces.has(index)),
      ...tasks.rejected.filter(({ index }) => taskPlaces.has(index)),
    ].map((refusal) => ({
      ...refusal,
      cells: list.records[refusal.index]?.fields ?? list.records[refusal.index]?.cells,
    })),
    warnings: [
      ...trials.notes.warnings,
      ...(namesOthers ? ["Records that name their skills keep them; the skill given applies to the rest."] : []),
    ],
    table: {
      columns: columns.map(({ name, field }) => ({ name, field: field ?? ofTasks(name) })),
      map,
      dateOrder,
      decimal,
      sheet: list.sheet,
      otherSheets: list.otherSheets ?? [],
    },
  };
}
