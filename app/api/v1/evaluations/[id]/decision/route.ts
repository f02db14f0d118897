import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { decideProposal } from "@/lib/evaluations/server/decide-proposal";

export const POST = apiRoute(evaluationsApi.decide, async ({ db, actor, params, json }) =>
  decideProposal(db, actor, params.id, await json()),
);
