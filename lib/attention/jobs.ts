import type { Job } from "@/db/jobs";
import { watch } from "./watch/watch";

export const watchJob: Job = {
  name: "watch-for-alerts",
  cron: "* * * * *",
  catchUp: true,
  queue: { policy: "stately", expireInHours: 1 },
  run: (db, _, signal) =>
    watch(db, { signal }).catch((error) => {
      if (!signal.aborted) throw error;
    }),
};
