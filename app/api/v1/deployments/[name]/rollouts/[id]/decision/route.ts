import { apiRoute } from "@/app/_edge/api-route";
import { rolloutsApi } from "@/lib/rollouts/api";
import { decideRollout } from "@/lib/rollouts/decide";

export const POST = apiRoute(rolloutsApi.decide, async ({ db, actor, params, json }) =>
  decideRollout(db, actor, params.name ?? "", params.id, await json()),
);
