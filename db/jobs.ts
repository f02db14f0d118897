import type PgBoss from "pg-boss";
import { AppError } from "@/lib/common/errors";
import { singleton } from "@/lib/common/singleton";
import type { Db } from "./connection";

export interface Job<Data extends object = never> {
  name: string;
  /** When to run by itself, in UTC. */
  cron?: string;
  /** Also runs when a worker starts, to make up for a schedule missed while it was down. */
  catchUp?: boolean;
  /** How many one process runs at once. */
  concurrency?: number;
  queue?: Omit<PgBoss.Queue, "name">;
  /** `signal` aborts when the process is stopping. */
  run(db: Db, data: Data, signal: AbortSignal): Promise<unknown>;
}

export const jobQueue = singleton<{ boss?: PgBoss }>("job-queue", () => ({}));

/** Not inside a transaction: the queue has its own connection, which on PGlite would wait for ever. */
export async function sendJob(
  name: string,
  data: object = {},
  options: PgBoss.SendOptions = {},
): Promise<string | null> {
  if (!jobQueue.boss) throw new AppError("unavailable", "The job queue is not running.");
  return jobQueue.boss.send(name, data, options);
}
