import { apiRoute } from "@/app/_edge/api-route";
import { rankingApi } from "@/lib/gate/api";
import { deleteBattery } from "@/lib/gate/battery/saved-batteries";

export const DELETE = apiRoute(rankingApi.deleteBattery, async ({ db, actor, params }) =>
  deleteBattery(db, actor, params.name ?? "", params.battery ?? ""),
);
