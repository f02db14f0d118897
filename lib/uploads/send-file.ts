import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { limit } from "@/lib/common/settings/limits";
import { type Bytes, capped, readBytes } from "@/lib/decoding/decode";
import { readRecords } from "@/lib/decoding/read-records";
import { memoryTally } from "@/lib/runs/derived-id";
import { executionRecords } from "@/lib/runs/record";
import type { ImportOptions } from "@/lib/trials/formats/reading";
import { idsOf, uploadedFiles } from "@/lib/trials/importing/import-upload";
import { checkTasks } from "@/lib/trials/importing/preview-import";
import { listOf } from "@/lib/trials/intake/file-evidence";
import { ingestTasks } from "@/lib/trials/intake/ingest-tasks";
import type { ImportReply } from "@/lib/trials/reply-schemas";
import { trialRecords } from "@/lib/trials/trial-record";
import { addRows } from "./add-rows";
import { inTurn } from "./ledger/work";
import { listUploads } from "./list-uploads";
import { recallFrom } from "./reading/remembered-map";
import { openRunsFile } from "./reading/runs-file";
import { readTrialFiles, rejectionsIn } from "./reading/trial-files";
import { refusedCsv } from "./refused-rows";
import type { Fields, FileQuery, FileRow, Moves, RefusedRow, Report, RunsReport, SentFile } from "./schemas";

const FIRST_ROWS = 5;

function datesOf(records: Fields[]): Report["dates"] {
  const days = records.flatMap(({ at }) => (at ? [String(at).slice(0, 10)] : [])).sort();
  return { first: days[0] ?? null, last: days.at(-1) ?? null, undated: records.length - days.length };
}

/** Stores a whole file in one transaction, or only looks at what that would do. */
async function sendWhole(
  db: Db,
  actor: Actor,
  { file, rows }: { file: SentFile; rows: FileRow[] },
  { look, replace, add }: FileQuery,
): Promise<{ report: Omit<Report, "ignoredFields" | "fields" | "sheets">; refused: RefusedRow[] }> {
  const { id: keyId } = await reportingKey(db, actor);
  const manner = { kind: file.kind, look, withdraws: Boolean(replace || add), watched: true };
  const { refused, records, ...added } = await inTurn(db, manner, async (work) => ({
    ...(await addRows(work, actor, { file, rows, keyId, look, replace, add, last: true })),
    newSkills: [...work.unlisted].flatMap(([id, slug]) => (work.touched.has(id) ? [slug] : [])).sort(),
  }));
  const report = {
    ...added,
    upload: look ? null : added.upload,
    moves: added.moves as Moves,
    reading: file.reading,
    firstRows: records.slice(0, FIRST_ROWS),
    dates: datesOf(records),
    refusedCsv: refusedCsv(file.reading, refused),
  };
  return { report, refused };
}

/** A file of runs, within the limits of one request. */
export async function sendRunsFile(db: Db, actor: Actor, body: Bytes, query: FileQuery): Promise<RunsReport> {
  const { uploads } = await listUploads(db, actor, { mine: true });
  const bytes = [await readBytes(capped(body))];
  const opened = await openRunsFile(() => bytes, {
    ...query,
    name: query.name ?? "unnamed",
    anyHeader: query.look,
    tally: memoryTally(),
    recall: recallFrom(uploads, "runs"),
    async open(source, options) {
      const { records, ...layout } = await readRecords(source, options);
      return { ...layout, batches: [records] };
    },
  });
  let rows: FileRow[] = [];
  for await (const batch of opened.batches) rows = rows.concat(batch);
  const { report, refused } = await sendWhole(db, actor, { file: opened.file, rows }, query);
  const rejected = refused.map(({ index, line, field, message }) => ({ index, line, field, message }));
  return { ...report, ...opened.notes(), rejected, fields: executionRecords.fields, sheets: opened.sheets };
}

/** One file of trials and tasks, or a multipart form of files whose names are their paths. */
export async function sendTrialFiles(
  db: Db,
  actor: Actor,
  sent: { body: Bytes; contentType: string },
  query: FileQuery & ImportOptions,
): Promise<ImportReply & Report> {
  const { uploads } = await listUploads(db, actor, { mine: true });
  const options = {
    ...query,
    mostRecords: limit("requestRecords"),
    recall: recallFrom(uploads, "trials"),
    anyHeader: query.look,
  };
  const read = await readTrialFiles(await uploadedFiles(sent, query.name), options, async (tasks) =>
    query.look ? checkTasks(tasks) : ingestTasks(db, actor, listOf(tasks)),
  );
  const { report, refused } = await sendWhole(db, actor, read, query);
  const { reply } = read;
  return {
    ...reply,
    ...report,
    rejected: rejectionsIn(read, refused),
    skills: query.look ? reply.skills : await idsOf(db, actor, reply.skills),
    fields: trialRecords.fields,
    sheets: read.sheets,
  };
}
