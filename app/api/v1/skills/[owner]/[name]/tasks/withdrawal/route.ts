import { apiRoute, skillParam } from "@/app/_edge/api-route";
import { trialsApi } from "@/lib/trials/api";
import { withdrawTask } from "@/lib/trials/intake/task-standings";

export const PUT = apiRoute(trialsApi.withdrawTask, async ({ db, actor, params, json }) =>
  withdrawTask(db, actor, skillParam(params), await json()),
);
