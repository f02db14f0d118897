import type { Job } from "@/db/jobs";
import { EVALUATE, sweepEvaluations } from "./server/queue";

const evaluate: Job<{ id: number }> = {
  name: EVALUATE,
  concurrency: 2,
  // The sweep does the retrying, by the evaluation's own heartbeat.
  queue: { policy: "short", retryLimit: 0, expireInHours: 23 },
  async run(db, { id }, signal) {
    const { runEvaluation } = await import("./server/run-evaluation");
    await runEvaluation(db, id, signal);
  },
};

export const evaluationsJobs: Job[] = [
  evaluate,
  { name: "sweep-evaluations", cron: "* * * * *", catchUp: true, queue: { policy: "short" }, run: sweepEvaluations },
];
