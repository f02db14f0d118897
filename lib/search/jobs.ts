import type { Job } from "@/db/jobs";
import { storeMissingDocuments } from "./store-documents";

export const searchJobs: Job[] = [
  {
    name: "store-search-documents",
    cron: "32 * * * *",
    catchUp: true,
    queue: { policy: "stately", expireInHours: 12 },
    run: (db, _, signal) => storeMissingDocuments(db, signal),
  },
];
