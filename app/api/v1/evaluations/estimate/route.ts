import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { planEvaluation } from "@/lib/evaluations/server/start";

export const POST = apiRoute(
  evaluationsApi.estimate,
  async ({ db, actor, json }) => (await planEvaluation(db, actor, await json())).estimate,
);
