import { apiRoute } from "@/app/_edge/api-route";
import { intakeStatus } from "@/lib/decoding/raw-record";
import { uploadsApi } from "@/lib/uploads/api";
import { listUploads } from "@/lib/uploads/list-uploads";
import { sendRunsFile } from "@/lib/uploads/send-file";

export const GET = apiRoute(uploadsApi.list, ({ db, actor, query }) => listUploads(db, actor, query));

export const POST = apiRoute(uploadsApi.sendRuns, async ({ db, actor, query, bytes }) => {
  const report = await sendRunsFile(db, actor, bytes(), query);
  return Response.json(report, { status: intakeStatus(report) });
});
