import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { trialsApi } from "@/lib/trials/api";
import { setDomain } from "@/lib/trials/set-domain";

export const PUT = apiRoute(trialsApi.setDomain, async ({ db, actor, params, json }) =>
  setDomain(db, actor, skillParam(params), await json()),
);
