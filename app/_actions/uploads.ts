"use server";

import { fieldsOf, serverAction } from "@/app/_edge/server-action";
import { parse } from "@/lib/common/parse";
import { plural } from "@/lib/common/text";
import { withdrawUpload } from "@/lib/uploads/withdraw";
import { periodSchema, withdrawPeriod } from "@/lib/uploads/withdraw-period";

export const withdrawUploadAction = serverAction("report", async ({ db, actor }, form: FormData) => {
  await withdrawUpload(db, actor, fieldsOf(form).id);
});

export const withdrawPeriodAction = serverAction(
  "curate",
  async ({ db, actor }, form: FormData) => {
    const { removed } = await withdrawPeriod(db, actor, parse(periodSchema, fieldsOf(form)));
    return { message: `Withdrew ${plural(removed, "run")}.` };
  },
  // Rendering again would replace the answer with a preview of nothing.
  { readOnly: true },
);
