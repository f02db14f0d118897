import { apiRoute } from "@/app/_edge/api-route";
import { currentDatabase } from "@/db/connection";
import { maintenanceApi } from "@/lib/maintenance/api";
import { METRICS_TYPE, renderMetrics } from "@/lib/maintenance/metrics";

export const GET = apiRoute(
  maintenanceApi.metrics,
  async ({ actor }) =>
    new Response(await renderMetrics(currentDatabase(), actor), { headers: { "content-type": METRICS_TYPE } }),
);
