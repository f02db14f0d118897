import { apiRoute } from "@/app/_edge/api-route";
import { machinesApi } from "@/lib/machines/api";
import { reportInventory } from "@/lib/machines/report-inventory";

export const PUT = apiRoute(machinesApi.inventory, async ({ db, actor, params, json }) =>
  reportInventory(db, actor, params.id ?? "", await json()),
);
