import { apiRoute } from "@/app/_edge/api-route";
import { openApiDocument } from "@/lib/server/openapi";
import { ALL_OPERATIONS } from "@/lib/server/operations";

export const GET = apiRoute({ access: "read" }, async () => openApiDocument(ALL_OPERATIONS));
