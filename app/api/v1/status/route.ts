import { apiRoute } from "@/app/_edge/api-route";
import { currentDatabase } from "@/db/connection";
import { operationsApi } from "@/lib/maintenance/api";
import { instanceStatus } from "@/lib/maintenance/status";

export const GET = apiRoute(operationsApi.status, ({ actor }) => instanceStatus(currentDatabase(), actor));
