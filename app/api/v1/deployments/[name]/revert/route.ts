import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { summarise } from "@/lib/gate/deployments/describe";
import { revertPolicy } from "@/lib/gate/deployments/save-policy";

export const POST = apiRoute(gateApi.revert, async ({ db, actor, params, json }) =>
  summarise(await revertPolicy(db, actor, params.name ?? "", await json())),
);
