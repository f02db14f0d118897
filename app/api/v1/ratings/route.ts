import { apiRoute } from "@/app/_edge/api-route";
import { runsApi } from "@/lib/runs/api";
import { rateRun } from "@/lib/runs/rate-run";

export const POST = apiRoute(runsApi.rate, async ({ db, actor, json }) => rateRun(db, actor, await json()));
