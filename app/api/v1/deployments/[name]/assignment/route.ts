import { apiRoute } from "@/app/_edge/api-route";
import { machinesApi } from "@/lib/machines/api";
import { assignmentFor } from "@/lib/machines/assignment";

export const GET = apiRoute(machinesApi.assignment, async ({ db, actor, params, query, request }) => {
  const { assignment, etag, isUnreported } = await assignmentFor(db, actor, params.name ?? "", query);
  const headers = { etag, "cache-control": "private, no-cache" };
  // A proxy that compresses the reply makes its tag weak.
  const isKnown =
    request.headers.get("if-none-match")?.replace(/^W\//, "") === etag &&
    !(isUnreported && request.headers.has("skillgauge-reports"));
  return isKnown ? new Response(null, { status: 304, headers }) : Response.json(assignment, { headers });
});
