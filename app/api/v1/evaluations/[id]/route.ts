import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { getEvaluation } from "@/lib/evaluations/server/report";

export const GET = apiRoute(evaluationsApi.report, ({ db, actor, params }) => getEvaluation(db, actor, params.id));
