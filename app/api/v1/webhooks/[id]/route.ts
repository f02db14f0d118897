import { apiRoute } from "@/app/_edge/api-route";
import { alertsApi } from "@/lib/alerts/api";
import { removeWebhook } from "@/lib/alerts/webhooks/manage";

export const DELETE = apiRoute(alertsApi.removeWebhook, ({ db, actor, params }) => removeWebhook(db, actor, params.id));
