import { apiRoute } from "@/app/_edge/api-route";
import { rolloutsApi } from "@/lib/rollouts/api";
import { listRollouts } from "@/lib/rollouts/list-rollouts";

export const GET = apiRoute(rolloutsApi.list, ({ db, actor, params }) => listRollouts(db, actor, params.name ?? ""));
