import type { Job } from "@/db/jobs";
import { forgetExpired } from "./forget-expired";

export const accountsJobs: Job[] = [{ name: "forget-expired", cron: "*/10 * * * *", run: forgetExpired }];
