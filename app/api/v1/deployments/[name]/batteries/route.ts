import { apiRoute } from "@/app/_edge/api-route";
import { capped, decompressed, readText } from "@/lib/decoding/decode";
import { gateApi } from "@/lib/gate/api";
import { monitorText } from "@/lib/gate/battery/monitor";
import { saveBattery } from "@/lib/gate/battery/saved-batteries";

export const POST = apiRoute(gateApi.runBattery, async ({ db, actor, params, query, bytes }) => {
  const text = await readText(capped(decompressed(bytes())));
  if (query.saveAs) await saveBattery(db, actor, params.name ?? "", query.saveAs, text);
  return monitorText(db, actor, params.name ?? "", text);
});
