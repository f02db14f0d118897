import { apiRoute } from "@/app/_edge/api-route";
import { agentsApi } from "@/lib/agents/api";
import { registerMachine } from "@/lib/machines/register";

export const POST = apiRoute(agentsApi.registerMachine, async ({ db, actor, json }) =>
  registerMachine(db, actor, await json()),
);
