import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { rejectSuite } from "@/lib/evaluations/server/review-suite";

export const POST = apiRoute(evaluationsApi.rejectSuite, async ({ db, actor, params, json }) =>
  rejectSuite(db, actor, skillParam(params), await json()),
);
