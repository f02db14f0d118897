import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { reviewFeed } from "@/lib/gate/feed/review-feed";

export const GET = apiRoute(gateApi.feed, async ({ db, actor, params }) => reviewFeed(db, actor, params.name ?? ""));
