import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { listDeployments } from "@/lib/gate/deployments/describe";

export const GET = apiRoute(gateApi.list, async ({ db, actor }) => ({
  deployments: await listDeployments(db, actor),
}));
