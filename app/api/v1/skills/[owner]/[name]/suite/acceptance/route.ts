import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { pipelineApi } from "@/lib/evaluations/server/api";
import { acceptSuite } from "@/lib/evaluations/server/review-suite";

export const POST = apiRoute(pipelineApi.acceptSuite, async ({ db, actor, params, json }) =>
  acceptSuite(db, actor, skillParam(params), await json()),
);
