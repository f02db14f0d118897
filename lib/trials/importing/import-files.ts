import { AppError } from "@/lib/common/errors";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import type { Fields } from "../formats/fields";
import { type FileReading, readFiles } from "../formats/read-files";
import type { ImportOptions, Placed, SourceFile } from "../formats/reading";
import type { ImportReply } from "../reply-schemas";

/** Where records go: the database on the server, the API from the command. */
export type Sink = (kind: "trials" | "tasks", records: Fields[]) => Promise<IntakeResult>;

const BATCH_RECORDS = 5000;
const BATCH_CHARACTERS = 4_000_000;

type Pending = Placed & { file: string };

function batcher(
  kind: "trials" | "tasks",
  sink: Sink,
  reply: ImportReply,
): { add(record: Pending): Promise<void>; flush(): Promise<void> } {
  const counts = kind === "trials" ? reply : reply.tasks;
  let pending: Pending[] = [];
  let characters = 0;
  const flush = async (): Promise<void> => {
    const batch = pending;
    [pending, characters] = [[], 0];
    if (batch.length === 0) return;
    const result = await sink(
      kind,
      batch.map(({ record }) => record),
    );
    for (const count of ["accepted", "updated", "duplicates"] as const) counts[count] += result[count];
    for (const { index, field, message } of result.rejected) {
      const { record: _, ...place } = batch[index] as Pending;
      reply.rejected.push({ ...place, field, message });
    }
  };
  const add = async (record: Pending): Promise<void> => {
    pending.push(record);
    characters += JSON.stringify(record.record).length;
    if (pending.length >= BATCH_RECORDS || characters >= BATCH_CHARACTERS) await flush();
  };
  return { add, flush };
}

/** Reads files and hands their trials and tasks to the sink, in batches. The top-level counts are of trials.
 * With `keep`, each file's trials and refusals go there instead. */
export async function importFiles(
  files: SourceFile[],
  options: ImportOptions,
  sink: Sink,
  keep?: (reading: FileReading) => void,
): Promise<ImportReply> {
  const none = { accepted: 0, updated: 0, duplicates: 0 };
  const reply: ImportReply = {
    ...none,
    rejected: [],
    warnings: [],
    ignoredFields: [],
    tasks: { ...none },
    skills: [],
    files: [],
  };
  const batches = { trials: batcher("trials", sink, reply), tasks: batcher("tasks", sink, reply) };
  const [skills, warned] = [new Set<string>(), new Set<string>()];
  for await (const reading of readFiles(files, options)) {
    const { file, format, refused, warnings, table, ...records } = reading;
    for (const { name, field } of table?.columns ?? [])
      if (!field && !reply.ignoredFields.includes(name)) reply.ignoredFields.push(name);
    reply.files.push({ file, format, trials: records.trials.length, tasks: records.tasks.length });
    if (keep) keep({ ...reading, tasks: [] });
    else for (const { cells: _, ...refusal } of refused) reply.rejected.push({ file, ...refusal });
    for (const message of warnings) {
      // A Harbor job has a file for each trial, and each would say the same.
      const key = `${file.endsWith("/result.json") ? format : file}: ${message}`;
      if (!warned.has(key)) reply.warnings.push({ file, message });
      warned.add(key);
    }
    for (const kind of ["trials", "tasks"] as const) {
      for (const placed of records[kind]) {
        for (const skill of placed.record.skills as string[]) skills.add(skill);
        if (kind === "tasks" || !keep) await batches[kind].add({ file, ...placed });
      }
    }
  }
  if (reply.files.length === 0) throw new AppError("invalid", "No trials or tasks were found in the files given.");
  await batches.trials.flush();
  await batches.tasks.flush();
  return { ...reply, skills: [...skills].sort() };
}
