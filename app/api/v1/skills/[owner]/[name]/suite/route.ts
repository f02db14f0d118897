import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { getSuite, saveSuite } from "@/lib/evaluations/server/suites";

export const GET = apiRoute(evaluationsApi.suite, ({ db, actor, params }) => getSuite(db, actor, skillParam(params)));

export const PUT = apiRoute(evaluationsApi.saveSuite, async ({ db, actor, params, json }) =>
  saveSuite(db, actor, skillParam(params), await json()),
);
