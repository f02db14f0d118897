import { apiRoute } from "@/app/_edge/api-route";
import { machinesApi } from "@/lib/machines/api";
import { redeemConnectCode } from "@/lib/machines/connect-code";

export const POST = apiRoute(machinesApi.redeemCode, async ({ db, json }) => redeemConnectCode(db, await json()));
