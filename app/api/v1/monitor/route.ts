import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { monitor } from "@/lib/gate/battery/monitor";

export const POST = apiRoute(gateApi.monitor, async ({ db, actor, json }) => monitor(db, actor, await json()));
