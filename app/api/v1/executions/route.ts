import { apiRoute } from "@/app/_edge/api-route";
import { intakeStatus } from "@/lib/decoding/raw-record";
import { runsApi } from "@/lib/runs/api";
import { ingestBody } from "@/lib/runs/ingest";

export const POST = apiRoute(runsApi.log, async ({ db, actor, query, bytes }) => {
  const result = await ingestBody(db, actor, bytes(), query);
  return Response.json(result, { status: intakeStatus(result) });
});
