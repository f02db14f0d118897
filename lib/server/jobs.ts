import type { Job } from "@/db/jobs";
import { accountsJobs } from "@/lib/accounts/jobs";
import { agentsJobs } from "@/lib/agents/jobs";
import { deliverWebhooksJob } from "@/lib/alerts/webhooks/deliver";
import { watchJob } from "@/lib/attention/jobs";
import { catalogJobs } from "@/lib/catalog/jobs";
import { retrustJob } from "@/lib/curation/retrust-runs";
import { evaluationsJobs } from "@/lib/evaluations/jobs";
import { gateJobs } from "@/lib/gate/jobs";
import { machinesJobs } from "@/lib/machines/forget";
import { pruneJob } from "@/lib/maintenance/prune";
import { overlapsJobs } from "@/lib/overlaps/jobs";
import { advanceRolloutsJob } from "@/lib/rollouts/advance";
import { rollWindowJob } from "@/lib/runs/aggregation/keep-fresh";
import { searchJobs } from "@/lib/search/jobs";
import { trialsJobs } from "@/lib/trials/jobs";

export const ALL_JOBS: Job[] = [
  rollWindowJob,
  ...accountsJobs,
  ...agentsJobs,
  ...catalogJobs,
  ...searchJobs,
  ...trialsJobs,
  retrustJob,
  ...overlapsJobs,
  watchJob,
  deliverWebhooksJob,
  ...gateJobs,
  ...machinesJobs,
  advanceRolloutsJob,
  ...evaluationsJobs,
  pruneJob,
];
