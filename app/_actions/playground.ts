"use server";

import { serverAction } from "@/app/_edge/server-action";
import { unchecked } from "@/lib/common/parse";
import { tryTask } from "@/lib/gate/retrieval/try-task";

export const tryTaskAction = serverAction(
  "read",
  ({ db, actor }, call: object) => tryTask(db, actor, unchecked(call)),
  {
    readOnly: true,
  },
);
