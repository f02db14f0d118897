import { apiRoute } from "@/app/_edge/api-route";
import { parse } from "@/lib/common/parse";
import { gateApi } from "@/lib/gate/api";
import { summarise } from "@/lib/gate/deployments/describe";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { deleteDeployment } from "@/lib/gate/deployments/rename-and-delete";
import { savePolicy } from "@/lib/gate/deployments/save-policy";
import { changeSettings } from "@/lib/gate/deployments/settings";

export const GET = apiRoute(gateApi.read, async ({ db, actor, params }) =>
  summarise(await deploymentFor(db, actor, params.name)),
);

export const PUT = apiRoute(gateApi.save, async ({ db, actor, params, json }) =>
  summarise(await savePolicy(db, actor, params.name ?? "", parse(gateApi.save.body, await json()))),
);

export const PATCH = apiRoute(gateApi.configure, async ({ db, actor, params, json }) =>
  summarise(await changeSettings(db, actor, params.name ?? "", await json())),
);

export const DELETE = apiRoute(gateApi.remove, ({ db, actor, params }) =>
  deleteDeployment(db, actor, params.name ?? ""),
);
