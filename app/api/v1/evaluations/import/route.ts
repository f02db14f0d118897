import { apiRoute } from "@/app/_edge/api-route";
import { trialsApi } from "@/lib/trials/api";
import { importUpload } from "@/lib/trials/importing/import-upload";

export const POST = apiRoute(trialsApi.importFiles, async ({ db, actor, request, query, bytes }) => {
  const upload = { body: bytes(), contentType: request.headers.get("content-type") ?? "" };
  const reply = await importUpload(db, actor, upload, query);
  const stored = [reply, reply.tasks].some((counts) => counts.accepted + counts.updated + counts.duplicates > 0);
  return Response.json(reply, { status: reply.rejected.length === 0 ? 200 : stored ? 207 : 422 });
});
