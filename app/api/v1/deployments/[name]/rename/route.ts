import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { summarise } from "@/lib/gate/deployments/describe";
import { renameDeployment } from "@/lib/gate/deployments/rename-and-delete";

export const POST = apiRoute(gateApi.rename, async ({ db, actor, params, json }) =>
  summarise(await renameDeployment(db, actor, params.name ?? "", await json())),
);
