import { apiRoute } from "@/app/_edge/api-route";
import { authFor } from "@/lib/accounts/sign-in/auth";
import { originOf } from "@/lib/common/settings/instance";

/** The only one of better-auth's routes that is served: the rest go through server actions, which audit and limit them. */
export const GET = apiRoute({ access: "open" }, async ({ db, request }) => {
  const origin = originOf(request.headers);
  const { pathname, search } = new URL(request.url);
  return (await authFor(db, origin)).handler(new Request(origin + pathname + search, { headers: request.headers }));
});
