import { apiRoute } from "@/app/_edge/api-route";
import { agentsApi } from "@/lib/agents/api";
import { clientScript } from "@/lib/agents/connect/client-script";
import { originOf } from "@/lib/common/settings/instance";

export const GET = apiRoute(
  agentsApi.client,
  async ({ request }) =>
    new Response(await clientScript(originOf(request.headers)), {
      headers: { "content-type": "text/javascript", "cache-control": "no-store" },
    }),
);
