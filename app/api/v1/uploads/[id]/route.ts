import { apiRoute } from "@/app/_edge/api-route";
import { uploadsApi } from "@/lib/uploads/api";
import { withdrawUpload } from "@/lib/uploads/withdraw";

export const DELETE = apiRoute(uploadsApi.withdraw, ({ db, actor, params, query }) =>
  withdrawUpload(db, actor, params.id, query),
);
