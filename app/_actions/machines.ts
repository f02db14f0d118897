"use server";

import { serverAction } from "@/app/_edge/server-action";
import { plural } from "@/lib/common/text";
import { forgetMachines } from "@/lib/machines/forget";

export const forgetMachinesAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { forgotten } = await forgetMachines(db, actor, form.getAll("machine").map(String));
  return { message: `Forgot ${plural(forgotten, "machine")}. One that calls again comes back.` };
});
