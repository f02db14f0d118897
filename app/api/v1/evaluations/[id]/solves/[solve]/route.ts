import { apiRoute } from "@/app/_edge/api-route";
import { pipelineApi } from "@/lib/evaluations/server/api";
import { getSolve } from "@/lib/evaluations/server/report";

export const GET = apiRoute(
  pipelineApi.solve,
  async ({ db, actor, params }) => (await getSolve(db, actor, params.id, params.solve ?? "")).solve,
);
