import { apiRoute, download } from "@/app/_edge/api-route";
import { byteStream } from "@/lib/common/byte-stream";
import { intakeStatus } from "@/lib/decoding/raw-record";
import { readRecords } from "@/lib/decoding/read-records";
import { trialsApi } from "@/lib/trials/api";
import { exportTrials } from "@/lib/trials/export-data-set";
import { deleteTrials } from "@/lib/trials/intake/delete-trials";
import { ingestTrials } from "@/lib/trials/intake/ingest-trials";
import { trialRecords } from "@/lib/trials/trial-record";
import { forgetDeletedTrials } from "@/lib/uploads/ledger/follow-changes";

export const POST = apiRoute(trialsApi.addTrials, async ({ db, actor, query: { format, ...conventions }, bytes }) => {
  const list = await readRecords(bytes(), { format, fieldOf: trialRecords.fieldOf });
  const result = await ingestTrials(db, actor, list, conventions);
  return Response.json(result, { status: intakeStatus(result) });
});

export const GET = apiRoute(trialsApi.exportTrials, async ({ db, actor, query }) =>
  download(byteStream(await exportTrials(db, actor, query)), trialsApi.exportTrials.reply, "trials.jsonl"),
);

export const DELETE = apiRoute(trialsApi.deleteTrials, ({ db, actor, query }) =>
  deleteTrials(db, actor, query, forgetDeletedTrials),
);
