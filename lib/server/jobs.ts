import type { Job } from "@/db/jobs";
import { catalogJobs } from "@/lib/catalog/jobs";
import { evaluationsJobs } from "@/lib/evaluations/jobs";
import { gateJobs } from "@/lib/gate/jobs";
import { rollWindowJob } from "@/lib/runs/aggregation/keep-fresh";

export const ALL_JOBS: Job[] = [rollWindowJob, ...catalogJobs, ...gateJobs, ...evaluationsJobs];
