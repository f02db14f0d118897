import { apiRoute } from "@/app/_edge/api-route";
import { rolloutsApi } from "@/lib/rollouts/api";
import { readRollout } from "@/lib/rollouts/list-rollouts";

export const GET = apiRoute(rolloutsApi.read, ({ db, actor, params }) =>
  readRollout(db, actor, params.name ?? "", params.id),
);
