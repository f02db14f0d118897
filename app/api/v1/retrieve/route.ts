import { apiRoute } from "@/app/_edge/api-route";
import { gateApi } from "@/lib/gate/api";
import { retrieve } from "@/lib/gate/retrieval/retrieve";

export const POST = apiRoute(gateApi.retrieve, async ({ db, actor, json }) => retrieve(db, actor, await json()));
