import { apiRoute } from "@/app/_edge/api-route";
import { currentDatabase } from "@/db/connection";
import { maintenanceApi } from "@/lib/maintenance/api";
import { instanceStatus } from "@/lib/maintenance/status";

export const GET = apiRoute(maintenanceApi.status, ({ actor }) => instanceStatus(currentDatabase(), actor));
