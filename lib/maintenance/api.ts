import { z } from "zod";
import type { Operation } from "@/lib/api/operation";

const jobStatusSchema = z.object({
  name: z.string(),
  cron: z.string().nullable().describe("Its schedule, in UTC."),
  waiting: z.int(),
  running: z.int(),
  failed: z.int().describe("Given up on in the last 12 hours or so."),
  lastFinished: z.string().nullable(),
  lastError: z.string().nullable().describe("Set while the latest attempt is a failed one."),
});

export const statusSchema = z.object({
  version: z.string(),
  startedAt: z.string().describe("Of the process that answered."),
  database: z.object({
    driver: z.enum(["embedded", "postgres"]),
    version: z.string(),
    schema: z.int(),
    bytes: z.int(),
  }),
  skills: z.int(),
  runs: z.int().describe("As of the last aggregation, counted or not."),
  aggregation: z.object({ at: z.string().nullable(), waitingBatches: z.int(), lagSeconds: z.number() }),
  lastBackup: z.object({ at: z.string(), bytes: z.int(), file: z.string().nullable() }).nullable(),
  jobs: z.array(jobStatusSchema),
});

export type JobStatus = z.infer<typeof jobStatusSchema>;
export type Status = z.infer<typeof statusSchema>;

export const maintenanceApi = {
  status: {
    method: "GET",
    path: "/status",
    summary: "The database, the jobs, the last aggregation and the last backup",
    access: "administer",
    reply: statusSchema,
  },
  metrics: {
    method: "GET",
    path: "/metrics",
    summary: "Metrics for Prometheus",
    access: "administer",
    reply: "text/plain",
  },
  backup: {
    method: "GET",
    path: "/backup",
    summary: "Download a backup of everything",
    access: "administer",
    reply: "application/gzip",
  },
} satisfies Record<string, Operation>;
