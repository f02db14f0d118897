import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { summarise } from "@/lib/gate/deployments/describe";
import { addException } from "@/lib/gate/deployments/save-policy";

export const POST = apiRoute(gateApi.except, async ({ db, actor, params, json }) =>
  summarise(await addException(db, actor, params.name ?? "", await json())),
);
