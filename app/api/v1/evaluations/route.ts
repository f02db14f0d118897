import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { getEvaluation, listEvaluations } from "@/lib/evaluations/server/report";
import { startEvaluation } from "@/lib/evaluations/server/start";

export const POST = apiRoute(evaluationsApi.start, async ({ db, actor, json }) =>
  getEvaluation(db, actor, await startEvaluation(db, actor, await json())),
);

export const GET = apiRoute(evaluationsApi.list, async ({ db, actor, query }) => ({
  evaluations: await listEvaluations(db, actor, query),
}));
