import { apiRoute } from "@/app/_edge/api-route";
import { addPart } from "@/lib/uploads/add-rows";
import { uploadsApi } from "@/lib/uploads/api";

export const POST = apiRoute(uploadsApi.addPart, async ({ db, actor, json }) => addPart(db, actor, await json()));
