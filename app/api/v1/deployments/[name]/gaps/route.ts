import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { gapReport } from "@/lib/gate/gaps/gap-report";

export const GET = apiRoute(gateApi.gaps, async ({ db, actor, params, query }) =>
  gapReport(db, actor, params.name ?? "", query),
);
