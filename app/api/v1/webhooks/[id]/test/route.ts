import { apiRoute } from "@/app/_edge/api-route";
import { alertsApi } from "@/lib/alerts/api";
import { testWebhook } from "@/lib/alerts/webhooks/manage";

export const POST = apiRoute(alertsApi.testWebhook, ({ db, actor, params }) => testWebhook(db, actor, params.id));
