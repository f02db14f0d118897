import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { deleteBattery } from "@/lib/gate/battery/saved-batteries";

export const DELETE = apiRoute(gateApi.deleteBattery, async ({ db, actor, params }) =>
  deleteBattery(db, actor, params.name ?? "", params.battery ?? ""),
);
