import { apiRoute } from "@/app/_edge/api-route";
import { alertsApi } from "@/lib/alerts/api";
import { addWebhook, listWebhooks } from "@/lib/alerts/webhooks/manage";
import { originOf } from "@/lib/common/settings/instance";

export const GET = apiRoute(alertsApi.listWebhooks, ({ db, actor }) => listWebhooks(db, actor));

export const POST = apiRoute(alertsApi.addWebhook, async ({ db, actor, json, request }) =>
  addWebhook(db, actor, await json(), originOf(request.headers)),
);
