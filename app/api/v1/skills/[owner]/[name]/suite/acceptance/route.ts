import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { acceptSuite } from "@/lib/evaluations/server/review-suite";

export const POST = apiRoute(evaluationsApi.acceptSuite, async ({ db, actor, params, json }) =>
  acceptSuite(db, actor, skillParam(params), await json()),
);
