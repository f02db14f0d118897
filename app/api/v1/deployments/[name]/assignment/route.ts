import { apiRoute } from "@/app/_edge/api-route";
import { machinesApi } from "@/lib/machines/api";
import { assignmentFor } from "@/lib/machines/assignment";
import { assignmentReply } from "@/lib/machines/assignment-reply";

export const GET = apiRoute(machinesApi.assignment, async ({ db, actor, params, query, request }) =>
  assignmentReply(await assignmentFor(db, actor, params.name ?? "", query), request.headers),
);
