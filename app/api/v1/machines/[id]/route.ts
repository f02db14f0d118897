import { apiRoute } from "@/app/_edge/api-route";
import { machinesApi } from "@/lib/machines/api";
import { forgetMachines } from "@/lib/machines/forget";

export const DELETE = apiRoute(machinesApi.forget, ({ db, actor, params }) =>
  forgetMachines(db, actor, [params.id ?? ""]),
);
