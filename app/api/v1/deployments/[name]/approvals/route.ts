import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { approveForFeed } from "@/lib/gate/feed/review-feed";

export const POST = apiRoute(gateApi.approve, async ({ db, actor, params, json }) =>
  approveForFeed(db, actor, params.name ?? "", await json()),
);
