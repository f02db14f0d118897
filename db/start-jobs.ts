import PgBoss from "pg-boss";
import { messageOf } from "@/lib/common/errors";
import { log, withoutParameters } from "@/lib/common/settings/log";
import type { Database } from "./connection";
import { retryAbandoned, startHeartbeat } from "./job-heartbeat";
import { type Job, jobQueue } from "./jobs";
import { takeLock } from "./locks";

const CATCH_UP_SLOT_SECONDS = 60;

async function install(boss: PgBoss, jobs: Job[]): Promise<void> {
  await boss.start();
  for (const job of jobs) {
    await boss.createQueue(job.name, {
      name: job.name,
      retryLimit: 5,
      retryDelay: 5,
      retryBackoff: true,
      ...job.queue,
    });
    if (job.cron) await boss.schedule(job.name, job.cron, {}, { tz: "UTC" });
  }
}

/** Opens the queue and, if `work`, takes jobs from it. Returns the function that stops it. */
export async function startJobs(database: Database, jobs: Job[], work: boolean): Promise<() => Promise<void>> {
  const own = database.url ? (await import("./queue-connection")).openQueueConnection(database.url) : undefined;
  const boss = new PgBoss({ db: own ?? database });
  boss.on("error", (err) => log.warn({ err }, "job queue error"));
  if (database.url) {
    // Processes that start together would otherwise race to create the queue's tables.
    await database.db
      .transaction((tx) => takeLock(tx, "job-queue").then(() => install(boss, jobs)))
      .catch(async (error: unknown) => {
        await own?.close();
        throw error;
      });
  } else {
    await install(boss, jobs);
    // The embedded database has one process, so a job that is running when it starts was cut short by a crash.
    await retryAbandoned(boss, database, 0);
  }
  jobQueue.boss = boss;

  const running = new Set<string>();
  const stopHeartbeat = startHeartbeat(boss, own ?? database, running);
  const stopping = new AbortController();
  for (const job of work ? jobs : []) {
    const handle = async ([taken]: PgBoss.Job<never>[]): Promise<void> => {
      if (!taken) return;
      running.add(taken.id);
      try {
        await job.run(database.db, taken.data, stopping.signal);
      } catch (err) {
        log.error({ err, job: job.name }, "job failed");
        // The queue stores what is thrown, and a failed statement's error quotes its parameters.
        throw new Error(messageOf(withoutParameters(err)));
      } finally {
        running.delete(taken.id);
      }
    };
    const pollingIntervalSeconds = job.cron ? 10 : 1;
    for (let i = 0; i < (job.concurrency ?? 1); i++) await boss.work(job.name, { pollingIntervalSeconds }, handle);
    if (job.catchUp) await boss.send(job.name, {}, { singletonSeconds: CATCH_UP_SLOT_SECONDS });
  }
  return async () => {
    stopping.abort();
    stopHeartbeat();
    await boss.stop({ graceful: true, wait: true, timeout: 20_000 });
    jobQueue.boss = undefined;
    await own?.close();
  };
}
