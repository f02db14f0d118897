import { apiRoute } from "@/app/_edge/api-route";
import { accountsApi } from "@/lib/accounts/api";
import { invite } from "@/lib/accounts/people/invitations";
import { originOf } from "@/lib/common/settings/instance";

export const POST = apiRoute(accountsApi.invite, async ({ db, actor, request, json }) =>
  invite(db, actor, originOf(request.headers), await json()),
);
