import { apiRoute, download } from "@/app/_edge/api-route";
import { byteStream } from "@/lib/common/byte-stream";
import { intakeStatus } from "@/lib/decoding/raw-record";
import { readRecords } from "@/lib/decoding/read-records";
import { trialsApi } from "@/lib/trials/api";
import { exportTasks } from "@/lib/trials/export-data-set";
import { ingestTasks } from "@/lib/trials/intake/ingest-tasks";
import { taskRecords } from "@/lib/trials/task-record";

export const POST = apiRoute(trialsApi.addTasks, async ({ db, actor, query, bytes }) => {
  const result = await ingestTasks(
    db,
    actor,
    await readRecords(bytes(), { format: query.format, fieldOf: taskRecords.fieldOf }),
  );
  return Response.json(result, { status: intakeStatus(result) });
});

export const GET = apiRoute(trialsApi.exportTasks, async ({ db, actor, query }) =>
  download(byteStream(await exportTasks(db, actor, query)), trialsApi.exportTasks.reply, "tasks.jsonl"),
);
