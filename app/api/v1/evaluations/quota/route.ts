import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { readQuota, setQuota } from "@/lib/evaluations/server/quota";

export const GET = apiRoute(evaluationsApi.quota, ({ db }) => readQuota(db));

export const PUT = apiRoute(evaluationsApi.setQuota, async ({ db, actor, json }) => setQuota(db, actor, await json()));
