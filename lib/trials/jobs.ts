import type { Job } from "@/db/jobs";
import { fillRollups } from "./intake/fill-rollups";

export const trialsJobs: Job[] = [
  {
    name: "roll-up-trials",
    cron: "41 * * * *",
    catchUp: true,
    queue: { policy: "stately" },
    run: (db, _, signal) => fillRollups(db, signal),
  },
];
