import { apiRoute } from "@/app/_edge/api-route";
import { requestAggregation } from "@/lib/runs/aggregation/request-aggregation";
import { executionsApi } from "@/lib/runs/api";

export const POST = apiRoute(executionsApi.aggregate, ({ db, actor, query }) => requestAggregation(db, actor, query));
