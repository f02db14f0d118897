import type { Job } from "@/db/jobs";
import { forgetOldEvents } from "./telemetry/forget-old-events";

export const agentsJobs: Job[] = [{ name: "forget-old-telemetry", cron: "*/10 * * * *", run: forgetOldEvents }];
