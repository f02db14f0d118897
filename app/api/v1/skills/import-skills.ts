import { apiRoute } from "@/app/_edge/api-route";
import { catalogApi } from "@/lib/catalog/api";
import { requestSecondOpinions } from "@/lib/catalog/jobs";
import { importAndMerge } from "@/lib/curation/import-and-merge";
import { openUpload } from "@/lib/decoding/skills/open-upload";

export const POST = apiRoute(catalogApi.importSkills, async ({ db, actor, query, bytes }) => {
  const reply = await importAndMerge(db, actor, await openUpload(bytes()), query);
  if (reply.imported > 0) await requestSecondOpinions();
  const status = reply.rejected.length === 0 ? 200 : reply.imported + reply.unchanged > 0 ? 207 : 422;
  return Response.json(reply, { status });
});
