import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { getSolve } from "@/lib/evaluations/server/report";

export const GET = apiRoute(
  evaluationsApi.solve,
  async ({ db, actor, params }) => (await getSolve(db, actor, params.id, params.solve ?? "")).solve,
);
