import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { previewPolicy } from "@/lib/gate/preview/preview-policy";

export const GET = apiRoute(gateApi.previewThreshold, async ({ db, actor, params, query }) =>
  previewPolicy(db, actor, params.name ?? "", query),
);

export const POST = apiRoute(gateApi.preview, async ({ db, actor, params, json }) =>
  previewPolicy(db, actor, params.name ?? "", await json()),
);
