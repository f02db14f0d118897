import { apiRoute } from "@/app/_edge/api-route";
import { catalogApi } from "@/lib/catalog/api";
import { rerateVersion } from "@/lib/catalog/review/rerate-version";
import { servedInstead } from "@/lib/curation/stopped-skills";

export const POST = apiRoute(catalogApi.rerateVersion, async ({ db, actor, params, json }) => ({
  ...(await rerateVersion(db, actor, params.id, await json())),
  servedInstead: await servedInstead(db, actor, [Number(params.id)]),
}));
