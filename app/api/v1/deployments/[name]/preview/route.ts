import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { previewWithReach } from "@/lib/machines/preview-reach";

export const GET = apiRoute(gateApi.previewThreshold, async ({ db, actor, params, query }) =>
  previewWithReach(db, actor, params.name ?? "", query),
);

export const POST = apiRoute(gateApi.preview, async ({ db, actor, params, json }) =>
  previewWithReach(db, actor, params.name ?? "", await json()),
);
