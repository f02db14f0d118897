import { apiRoute } from "@/app/_edge/api-route";
import { AppError } from "@/lib/common/errors";

const unknown = apiRoute({ access: "read" }, async () => {
  throw new AppError("not_found", "There is no such route. /api/v1/openapi.json lists them.");
});

export { unknown as GET, unknown as POST, unknown as PUT, unknown as PATCH, unknown as DELETE };
