"use server";

import { inputOf, serverAction } from "@/app/_edge/server-action";
import { dismissLine, restoreLine } from "@/lib/attention/today/dismissals";

export const dismissAction = serverAction("author", ({ db, actor }, form: FormData) =>
  dismissLine(db, actor, inputOf(form)),
);

export const restoreAction = serverAction("author", ({ db, actor }, form: FormData) =>
  restoreLine(db, actor, inputOf(form)),
);
