import { apiRoute } from "@/app/_edge/api-route";
import { pipelineApi } from "@/lib/evaluations/server/api";
import { readQuota, setQuota } from "@/lib/evaluations/server/quota";

export const GET = apiRoute(pipelineApi.quota, ({ db }) => readQuota(db));

export const PUT = apiRoute(pipelineApi.setQuota, async ({ db, actor, json }) => setQuota(db, actor, await json()));
