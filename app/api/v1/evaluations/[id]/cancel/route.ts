import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { cancelEvaluation } from "@/lib/evaluations/server/control";
import { getEvaluation } from "@/lib/evaluations/server/report";

export const POST = apiRoute(evaluationsApi.cancel, async ({ db, actor, params }) => {
  await cancelEvaluation(db, actor, params.id);
  return getEvaluation(db, actor, params.id);
});
