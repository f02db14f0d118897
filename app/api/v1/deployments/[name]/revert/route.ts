import { apiRoute } from "@/app/_edge/api-route";
import { rankingApi } from "@/lib/gate/api";
import { summarise } from "@/lib/gate/deployments/describe";
import { revertPolicy } from "@/lib/gate/deployments/save-policy";

export const POST = apiRoute(rankingApi.revert, async ({ db, actor, params, json }) =>
  summarise(await revertPolicy(db, actor, params.name ?? "", await json())),
);
