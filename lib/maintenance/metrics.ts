import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Database } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { singleton } from "@/lib/common/singleton";
import type { Status } from "./api";
import { instanceStatus } from "./status";

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

const ofProcess = (): { registry: Registry; requests: Histogram } =>
  singleton("metrics", () => {
    const registry = new Registry();
    collectDefaultMetrics({ register: registry });
    const requests = new Histogram({
      name: "skillgauge_http_request_duration_seconds",
      help: "Time to answer a request.",
      labelNames: ["method", "route", "status"],
      buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60],
      registers: [registry],
    });
    return { registry, requests };
  });

export function observeRequest(labels: { method: string; route: string; status: number }, seconds: number): void {
  ofProcess().requests.observe(labels, seconds);
}

/** These come from the database, so every web process reports the same. */
function ofInstance(status: Status): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `skillgauge_${name}`, help, labelNames, registers: [registry] });
  const seconds = (at: string | null | undefined): number => (at ? Date.parse(at) / 1000 : 0);
  const { database, aggregation, lastBackup } = status;
  gauge("info", "The release and its database.", ["version", "database"])
    .labels(status.version, database.driver)
    .set(1);
  gauge("database_size_bytes", "Size of the database.").set(database.bytes);
  gauge("skills", "Skills known.").set(status.skills);
  gauge("runs", "Runs stored, as of the last aggregation.").set(status.runs);
  gauge("aggregation_lag_seconds", "Age of the oldest run that no score covers yet.").set(aggregation.lagSeconds);
  gauge("last_aggregation_timestamp_seconds", "When scores last changed; 0 if never.").set(seconds(aggregation.at));
  gauge("last_backup_timestamp_seconds", "When the last backup was made; 0 if never.").set(seconds(lastBackup?.at));
  const jobs = gauge("jobs", "Jobs in the queue.", ["name", "state"]);
  for (const job of status.jobs)
    for (const state of ["waiting", "running", "failed"] as const) jobs.labels(job.name, state).set(job[state]);
  return registry;
}

export async function renderMetrics(database: Database, actor: Actor): Promise<string> {
  const status = await instanceStatus(database, actor);
  return `${await ofInstance(status).metrics()}\n${await ofProcess().registry.metrics()}`;
}
