import type { Job } from "@/db/jobs";
import { searchAhead } from "./preview/search-ahead";
import { forgetOldQueries } from "./query-log/forget-old-queries";

export const gateJobs: Job[] = [
  { name: "forget-old-queries", cron: "5 0 * * *", catchUp: true, run: forgetOldQueries },
  { name: "search-past-queries", cron: "35 * * * *", run: searchAhead },
];
