import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { attachScan } from "@/lib/gate/feed/scans";

export const PUT = apiRoute(gateApi.scan, async ({ db, actor, params, query, json }) =>
  attachScan(db, actor, { skill: skillParam(params), ...query }, await json()),
);
