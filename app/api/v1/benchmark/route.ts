import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { benchmark } from "@/lib/gate/battery/benchmark";

export const POST = apiRoute(gateApi.benchmark, async ({ db, actor, json }) => benchmark(db, actor, await json()));
