import { apiRoute } from "@/app/_edge/api-route";
import { machinesApi } from "@/lib/machines/api";
import { listMachines } from "@/lib/machines/list-machines";
import { registerMachine } from "@/lib/machines/register";

export const POST = apiRoute(machinesApi.registerMachine, async ({ db, actor, json }) =>
  registerMachine(db, actor, await json()),
);

export const GET = apiRoute(machinesApi.list, ({ db, actor }) => listMachines(db, actor));
