import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { byteStream } from "@/lib/common/byte-stream";
import { today } from "@/lib/common/days";
import { leaderboardApi } from "@/lib/leaderboard/api";
import { issueReceipt } from "@/lib/runs/receipts/issue-receipt";

export const GET = apiRoute(leaderboardApi.receipt, async ({ db, actor, params, query }) => {
  const json = await issueReceipt(db, actor, skillParam(params), query.asOf ?? today());
  return new Response(byteStream(json), { headers: { "content-type": "application/json" } });
});
