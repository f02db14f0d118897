import { apiRoute } from "@/app/_edge/api-route";
import { intakeStatus } from "@/lib/decoding/raw-record";
import { runsApi } from "@/lib/runs/api";
import { ingestBody } from "@/lib/runs/ingest";
import { uploadsApi } from "@/lib/uploads/api";
import { withdrawPeriod } from "@/lib/uploads/withdraw-period";

export const POST = apiRoute(runsApi.log, async ({ db, actor, query, bytes }) => {
  const result = await ingestBody(db, actor, bytes(), query);
  return Response.json(result, { status: intakeStatus(result) });
});

export const DELETE = apiRoute(uploadsApi.withdrawPeriod, ({ db, actor, query }) => withdrawPeriod(db, actor, query));
