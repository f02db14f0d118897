import { apiRoute } from "@/app/_edge/api-route";
import { trialsApi } from "@/lib/trials/api";
import { listDeltas } from "@/lib/trials/figures/list-deltas";

export const GET = apiRoute(trialsApi.deltas, ({ db, actor, query }) => listDeltas(db, actor, query));
