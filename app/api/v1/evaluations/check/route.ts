import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { checkEvaluation } from "@/lib/evaluations/server/start";

export const POST = apiRoute(evaluationsApi.check, async ({ db, actor, json }) =>
  checkEvaluation(db, actor, await json()),
);
