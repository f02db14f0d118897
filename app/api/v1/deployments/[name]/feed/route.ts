import { apiRoute } from "@/app/_edge/api-route";
import { rankingApi } from "@/lib/gate/api";
import { reviewFeed } from "@/lib/gate/feed/review-feed";

export const GET = apiRoute(rankingApi.feed, async ({ db, actor, params }) => reviewFeed(db, actor, params.name ?? ""));
