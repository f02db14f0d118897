import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { getEvaluation } from "@/lib/evaluations/server/report";
import { withdrawEvaluation } from "@/lib/evaluations/server/withdraw";
import { forgetDeletedTrials } from "@/lib/uploads/ledger/follow-changes";

export const PUT = apiRoute(evaluationsApi.withdraw, async ({ db, actor, params, json }) => {
  await withdrawEvaluation(db, actor, params.id, await json(), forgetDeletedTrials);
  return getEvaluation(db, actor, params.id);
});
