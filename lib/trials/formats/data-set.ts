import { digestOf } from "@/lib/common/digest";
import { AppError } from "@/lib/common/errors";
import { describeLimit } from "@/lib/common/settings/limits";
import type { RawRecord } from "@/lib/decoding/raw-record";
import { openRecords, type RecordList } from "@/lib/decoding/read-records";
import { parseRecords } from "@/lib/decoding/record-type";
import { idMaker } from "../content-id";
import { taskRecords } from "../task-record";
import { trialRecords } from "../trial-record";
import type { Reading, Source } from "./reading";

const fieldOf = (name: string): string | undefined => trialRecords.fieldOf(name) ?? taskRecords.fieldOf(name);

function has({ fields = {} }: RawRecord, field: string): boolean {
  return Object.entries(fields).some(([name, value]) => fieldOf(name) === field && value != null && value !== "");
}

const isTask = (record: RawRecord): boolean => has(record, "prompt") && !has(record, "condition");

function withSkill(record: RawRecord, skill: string | undefined): RawRecord {
  if (!skill || !record.fields || has(record, "skills")) return record;
  return { ...record, fields: { ...record.fields, skills: skill } };
}

async function listRecords(text: string, most = Number.POSITIVE_INFINITY): Promise<RecordList> {
  const { batches, ...layout } = await openRecords([Buffer.from(text)], { fieldOf });
  const records: RawRecord[] = [];
  for await (const batch of batches) {
    if (records.length + batch.length > most)
      throw new AppError("too_large", `A file is over the limit of ${describeLimit("requestRecords", "records")}.`);
    for (const record of batch) records.push(record);
  }
  return { ...layout, records };
}

/** Skillgauge's own trials and tasks, as JSON, JSON Lines or CSV. Null if the text holds neither. */
export async function readDataSet(text: string, { file, options }: Source): Promise<Reading | null> {
  const list = await listRecords(text, options.mostRecords);
  const needed = file.role === "named" ? 1 : 2;
  const isOurs = (record: RawRecord): boolean =>
    ["task", "condition", "prompt"].filter((field) => has(record, field)).length >= needed;
  if (!list.records.some(isOurs)) return null;
  const records = list.records.map((record) => withSkill(record, options.skill ?? file.enclosingSkill));
  const taskPlaces = new Set(records.flatMap((record, index) => (isTask(record) ? [index] : [])));
  const trials = parseRecords(trialRecords, { ...list, records }, options);
  const tasks = parseRecords(taskRecords, { ...list, records: taskPlaces.size > 0 ? records : [] });
  const [idOf, wholeFile] = [idMaker("file"), digestOf(trials.valid.map(({ value }) => value))];
  const namesOthers = options.skill && list.records.some((record) => has(record, "skills"));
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
    ],
    warnings: namesOthers ? ["Records that name their skills keep them; the skill given applies to the rest."] : [],
  };
}
