import { apiRoute } from "@/app/_edge/api-route";
import { rankingApi } from "@/lib/gate/api";
import { gapReport } from "@/lib/gate/gaps/gap-report";

export const GET = apiRoute(rankingApi.gaps, async ({ db, actor, params, query }) =>
  gapReport(db, actor, params.name ?? "", query),
);
