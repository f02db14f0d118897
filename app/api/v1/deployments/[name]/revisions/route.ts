import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { policyHistory } from "@/lib/gate/deployments/policy-history";

export const GET = apiRoute(gateApi.history, async ({ db, actor, params, query }) =>
  policyHistory(db, actor, params.name ?? "", query.offset),
);
