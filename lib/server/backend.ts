import { type Database, setCurrentDatabase } from "@/db/connection";
import { migrate } from "@/db/migrate";
import { openDatabase } from "@/db/open";
import { startJobs } from "@/db/start-jobs";
import { keepTidy } from "@/db/upkeep";
import { threads } from "@/lib/common/off-thread";
import { instance } from "@/lib/common/settings/instance";
import { LIMIT_NAMES, limit } from "@/lib/common/settings/limits";
import { backupsKept, embeddedJobs } from "@/lib/maintenance/backup/nightly";
import { keepScoresFresh } from "@/lib/runs/aggregation/keep-fresh";
import { ALL_JOBS } from "./jobs";
import { threadPool } from "./threads/pool";

export interface Backend {
  database: Database;
  stop(): Promise<void>;
}

/** The migrated database, the job queue and the threads, which a web process and a worker both need. */
export async function startBackend(options: { url?: string; dataDir: string; work: boolean }): Promise<Backend> {
  // When the log's reader has gone, Next would report each failed write with another, for ever.
  process.stderr.on("error", () => {});
  // A mistyped limit should stop the start, not the first request.
  for (const name of LIMIT_NAMES) limit(name);
  backupsKept();
  const pool = threadPool();
  threads.run = pool.run;
  const database = await openDatabase(options);
  try {
    await migrate(database.db);
    setCurrentDatabase(database);
    const upkeep = options.url || instance.demo ? [] : embeddedJobs(database, options.dataDir);
    const stopJobs = await startJobs(database, [...ALL_JOBS, ...upkeep], options.work);
    const stopping = new AbortController();
    const aggregating = options.work ? keepScoresFresh(database.db, stopping.signal) : undefined;
    const tidying = options.url ? undefined : keepTidy(database.db, stopping.signal);
    return {
      database,
      async stop() {
        stopping.abort();
        await Promise.all([stopJobs(), aggregating, tidying]);
        await pool.stop();
        await database.close();
      },
    };
  } catch (error) {
    await database.close();
    throw error;
  }
}
