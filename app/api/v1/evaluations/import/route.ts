import { apiRoute } from "@/app/_edge/api-route";
import { uploadsApi } from "@/lib/uploads/api";
import { sendTrialFiles } from "@/lib/uploads/send-file";

export const POST = apiRoute(uploadsApi.sendTrials, async ({ db, actor, request, query, bytes }) => {
  const upload = { body: bytes(), contentType: request.headers.get("content-type") ?? "" };
  const reply = await sendTrialFiles(db, actor, upload, query);
  const stored = [reply, reply.tasks].some((counts) => counts.accepted + counts.updated + counts.duplicates > 0);
  return Response.json(reply, { status: reply.rejected.length === 0 ? 200 : stored ? 207 : 422 });
});
