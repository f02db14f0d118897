import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { today } from "@/lib/common/days";
import { leaderboardApi } from "@/lib/leaderboard/api";
import { issueReceipt } from "@/lib/runs/receipts/issue-receipt";

export const GET = apiRoute(leaderboardApi.receipt, ({ db, actor, params, query }) =>
  issueReceipt(db, actor, skillParam(params), query.asOf ?? today()),
);
