import type { Database } from "@/db/connection";
import { migrate } from "@/db/migrate";
import { openPostgres } from "@/db/postgres";
import { SYSTEM } from "@/lib/accounts/actor";
import { formatNumber } from "@/lib/common/format";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { createDatabase, startPostgres } from "../support/postgres";
import { startServer, type TestServer } from "../support/server";
import { intake } from "./intake-job";
import { progress, type Result, residentMiB } from "./measure";
import { pages } from "./pages-job";
import { generatedQuery } from "./ranking-corpus";
import { seedCalls, seedSkills } from "./ranking-database";
import { preview, retrieval } from "./ranking-jobs";
import { seedRuns, skillSlugs } from "./runs-database";
import { rescoring } from "./scores-job";
import { watching } from "./watch-job";

export const SETTINGS = {
  shared_buffers: "4GB",
  work_mem: "64MB",
  maintenance_work_mem: "512MB",
  max_wal_size: "16GB",
  random_page_cost: 1.1,
};

export async function memory(large: TestServer, small: TestServer, skills: number): Promise<Result> {
  for (let n = 0; n < 200; n++)
    for (const server of [large, small]) await server.api("/retrieve", { json: { task: generatedQuery(n, skills) } });
  const [used, base] = [residentMiB(large.child.pid), residentMiB(small.child.pid)];
  return {
    job: `the web process's memory at ${formatNumber(skills)} skills, after the pages and 200 retrievals (lower is better)`,
    baseline: "the same at a hundredth of the size",
    ratio: used / base,
    detail: `${formatNumber(used)} MiB resident against ${formatNumber(base)} MiB`,
  };
}

/** One large database and one a hundredth of its size, on one PostgreSQL that syncs to disk. */
export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const [skills, runs, calls] = quick ? [20_000, 1_000_000, 10_000] : [200_000, 10_000_000, 100_000];
  const cluster = await startPostgres(SETTINGS);
  const opened: (Database | TestServer)[] = [];
  const seeded = async (share: number): Promise<Database> => {
    const database = openPostgres(await createDatabase(cluster.url));
    opened.push(database);
    progress(`generating ${formatNumber(skills * share)} skills and ${formatNumber(runs * share)} runs`);
    await migrate(database.db);
    await seedSkills(database.db, skills * share);
    await seedRuns(database.db, skills * share, runs * share);
    return database;
  };
  const serve = async ({ url }: Database): Promise<TestServer> => {
    const server = await startServer({
      args: ["--no-worker"],
      env: { DATABASE_URL: url, SKILLGAUGE_LOG_LEVEL: "warn" },
    });
    opened.push(server);
    return server;
  };
  try {
    const [small, large] = [await seeded(0.01), await seeded(1)];
    const slugs = await skillSlugs(large.db);
    yield await rescoring(large.db, slugs, runs);
    yield await retrieval(large.db, skills);
    yield* await preview(large.db, skills, calls);
    await seedCalls(small.db, (await deploymentFor(small.db, SYSTEM)).id, calls / 100, skills / 100);
    await watching(small.db, await skillSlugs(small.db));
    yield await watching(large.db, slugs);
    const [smallServer, largeServer] = [await serve(small), await serve(large)];
    // Returns once the search index has loaded.
    await largeServer.api("/skills?q=x");
    yield* await pages({ url: largeServer.url, slugs }, { url: smallServer.url, slugs: await skillSlugs(small.db) });
    yield await memory(largeServer, smallServer, skills);
    yield await intake(large.db, largeServer, slugs, quick ? 100_000 : 200_000);
  } finally {
    for (const part of opened.reverse()) await ("stop" in part ? part.stop() : part.close());
    await cluster.destroy();
  }
}
