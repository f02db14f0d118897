import { apiRoute } from "@/app/_edge/api-route";
import { watch } from "@/lib/attention/watch/watch";
import { refreshOverlaps } from "@/lib/overlaps/refresh";
import { advanceRollouts } from "@/lib/rollouts/advance";
import { requestAggregation } from "@/lib/runs/aggregation/request-aggregation";
import { runsApi } from "@/lib/runs/api";

export const POST = apiRoute(runsApi.aggregate, async ({ db, actor, query }) => {
  const aggregation = await requestAggregation(db, actor, query);
  if (query.only === "scores") return aggregation;
  await refreshOverlaps(db);
  await advanceRollouts(db);
  await watch(db, { everything: true });
  return aggregation;
});
