import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/trials/api";
import { setDomain } from "@/lib/trials/set-domain";

export const PUT = apiRoute(evaluationsApi.setDomain, async ({ db, actor, params, json }) =>
  setDomain(db, actor, skillParam(params), await json()),
);
