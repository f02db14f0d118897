import { apiRoute } from "@/app/_edge/api-route";
import { requestAggregation } from "@/lib/runs/aggregation/request-aggregation";
import { runsApi } from "@/lib/runs/api";

export const POST = apiRoute(runsApi.aggregate, ({ db, actor, query }) => requestAggregation(db, actor, query));
