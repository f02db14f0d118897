import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf, chunks, unnest } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { digestOf } from "@/lib/common/digest";
import type { IntakeResult, Notes } from "@/lib/decoding/raw-record";
import type { RecordList } from "@/lib/decoding/read-records";
import { type Task, taskRecords } from "../task-record";
import { fileEvidence, noIntake, type Store } from "./file-evidence";

const BATCH = 200;

type TaskRow = { task: string; skillIds: number[]; digest: string };

const identityOf = (row: Omit<TaskRow, "digest">): string => JSON.stringify([row.task, row.skillIds]);
const withoutNulls = (_: string, value: unknown): unknown => value ?? undefined;

const storeTasks: Store<Task> = async (tx, keyId, records) => {
  const stored = await rows<TaskRow & { id: number }>(
    tx,
    sql`select id, task, to_jsonb(skill_ids) as "skillIds", digest from evaluation_tasks
        where key_id = ${keyId} and skill_ids && ${arrayOf("int", [...new Set(records.flatMap(({ value }) => value.skillIds))])}
        order by id`,
  );
  const digests = new Map(stored.map((row) => [identityOf(row), row.digest]));
  const changed = new Map<string, TaskRow & { content: string }>();
  const result = noIntake();
  for (const { value } of records) {
    const { task, skillIds, ...content } = value;
    const [identity, digest] = [identityOf(value), digestOf(JSON.stringify(content, withoutNulls))];
    const known = changed.get(identity)?.digest ?? digests.get(identity);
    result[known === digest ? "duplicates" : known ? "updated" : "accepted"]++;
    if (known !== digest) changed.set(identity, { task, skillIds, digest, content: JSON.stringify(content) });
  }
  const replaced = stored.filter((row) => changed.has(identityOf(row))).map((row) => row.id);
  await tx.execute(sql`delete from evaluation_tasks where id = any(${arrayOf("int", replaced)})`);
  for (const batch of chunks([...changed.values()], BATCH)) {
    const given = unnest(batch, {
      skill_ids: ["text", (row) => `{${row.skillIds}}`],
      task: ["text", (row) => row.task],
      content: ["jsonb", (row) => row.content],
      digest: ["text", (row) => row.digest],
    });
    await tx.execute(sql`insert into evaluation_tasks (key_id, skill_ids, task, content, digest)
                         select ${keyId}, skill_ids::int[], task, content, digest from ${given}`);
  }
  return result;
};

/** Stores tasks with their rubrics. A task sent again replaces this key's copy. */
export function ingestTasks(db: Db, actor: Actor, list: RecordList): Promise<IntakeResult & Notes> {
  permit(actor, "report");
  return fileEvidence(db, actor, { type: taskRecords, list }, storeTasks);
}
