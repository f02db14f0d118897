import { apiRoute } from "@/app/_edge/api-route";
import { rankingApi } from "@/lib/gate/api";
import { benchmark } from "@/lib/gate/battery/benchmark";

export const POST = apiRoute(rankingApi.benchmark, async ({ db, actor, json }) => benchmark(db, actor, await json()));
