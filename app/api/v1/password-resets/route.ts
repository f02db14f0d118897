import { apiRoute } from "@/app/_edge/api-route";
import { accountsApi } from "@/lib/accounts/api";
import { issuePasswordReset } from "@/lib/accounts/sign-in/passwords";
import { originOf } from "@/lib/common/settings/instance";

export const POST = apiRoute(accountsApi.resetPassword, async ({ db, actor, request, json }) =>
  issuePasswordReset(db, actor, originOf(request.headers), await json()),
);
