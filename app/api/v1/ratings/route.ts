import { apiRoute } from "@/app/_edge/api-route";
import { executionsApi } from "@/lib/runs/api";
import { rateRun } from "@/lib/runs/rate-run";

export const POST = apiRoute(executionsApi.rate, async ({ db, actor, json }) => rateRun(db, actor, await json()));
