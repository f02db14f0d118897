import { apiRoute } from "@/app/_edge/api-route";
import { agentsApi } from "@/lib/agents/api";
import { redeemConnectCode } from "@/lib/machines/connect-code";

export const POST = apiRoute(agentsApi.redeemCode, async ({ db, json }) => redeemConnectCode(db, await json()));
