import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { today } from "@/lib/common/days";
import { issueReceipt } from "@/lib/executions/receipts/issue-receipt";
import { leaderboardApi } from "@/lib/leaderboard/api";

export const GET = apiRoute(leaderboardApi.receipt, ({ db, actor, params, query }) =>
  issueReceipt(db, actor, skillParam(params), query.asOf ?? today()),
);
