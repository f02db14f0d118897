import { apiRoute } from "@/app/_edge/api-route";
import { rankingApi } from "@/lib/gate/api";
import { summarise } from "@/lib/gate/deployments/describe";
import { addException } from "@/lib/gate/deployments/save-policy";

export const POST = apiRoute(rankingApi.except, async ({ db, actor, params, json }) =>
  summarise(await addException(db, actor, params.name ?? "", await json())),
);
