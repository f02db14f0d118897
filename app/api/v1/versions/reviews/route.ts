import { apiRoute } from "@/app/_edge/api-route";
import { catalogApi } from "@/lib/catalog/api";
import { reviewVersions } from "@/lib/catalog/review/review-versions";
import { servedInstead } from "@/lib/curation/stopped-skills";

export const POST = apiRoute(catalogApi.reviewVersions, async ({ db, actor, json }) => {
  const review = await json();
  const reply = await reviewVersions(db, actor, review);
  return { ...reply, servedInstead: await servedInstead(db, actor, review.versionIds.map(Number)) };
});
