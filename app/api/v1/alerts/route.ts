import { apiRoute } from "@/app/_edge/api-route";
import { alertsApi } from "@/lib/alerts/api";
import { listAlerts } from "@/lib/alerts/read-alerts";

export const GET = apiRoute(alertsApi.list, ({ db, actor, query }) => listAlerts(db, actor, query));
