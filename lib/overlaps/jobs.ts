import type { Job } from "@/db/jobs";
import { refreshOverlaps } from "./refresh";

export const overlapsJobs: Job[] = [
  {
    name: "find-overlaps",
    cron: "* * * * *",
    catchUp: true,
    // It resumes, so a killed worker need not hold up the next run for long.
    queue: { policy: "stately", expireInHours: 1 },
    run: (db, _, signal) =>
      refreshOverlaps(db, signal).catch((error) => {
        if (!signal.aborted) throw error;
      }),
  },
];
