import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { rolloutsApi } from "@/lib/rollouts/api";
import { compareRuns } from "@/lib/rollouts/compare-runs";
import { requireSkill } from "@/lib/skills/find-skill";

export const GET = apiRoute(rolloutsApi.compare, async ({ db, actor, params, query }) =>
  compareRuns(db, actor, await requireSkill(db, skillParam(params)), query),
);
