import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { migrate } from "@/db/migrate";
import { openPostgres } from "@/db/postgres";
import { formatNumber } from "@/lib/common/format";
import { seededRandom } from "@/lib/common/random";
import { createDatabase, runSql, startPostgres } from "../support/postgres";
import { startServer } from "../support/server";
import { percentile, type Result } from "./measure";
import { seedSkills } from "./ranking-database";
import { newRuns, skillSlugs } from "./runs-database";
import { makeKeys, sendSingly } from "./send-singly";

const CLIENTS = 64;
const ROUNDS = 5;

/** Each client has its own key. The server also computes the scores meanwhile, as it does by default. */
export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const [skills, count] = quick ? [200, 3000] : [2000, 20_000];
  const cluster = await startPostgres({});
  const ending: (() => unknown)[] = [cluster.destroy];
  try {
    const [url, bareUrl] = [await createDatabase(cluster.url), await createDatabase(cluster.url)];
    let slugs: string[] = [];
    for (const { db, close } of [openPostgres(url), openPostgres(bareUrl)]) {
      await migrate(db);
      await seedSkills(db, skills);
      slugs = await skillSlugs(db);
      await close();
    }
    const server = await startServer({ env: { SKILLGAUGE_MAX_KEY_RATE: "1000000", DATABASE_URL: url } });
    const bare = fork(path.join(import.meta.dirname, "bare-server.ts"), [bareUrl]);
    ending.push(server.stop, () => bare.kill());
    const [port] = await once(bare, "message");
    const [keys, random] = [await makeKeys(server, CLIENTS), seededRandom(5)];
    const rounds: { ours: number; least: number }[] = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const runs = newRuns(random, slugs, `round-${round}`, count);
      const least = await sendSingly(`http://127.0.0.1:${port}`, keys, runs.values());
      const ours = await sendSingly(server.url, keys, runs.values());
      // Scores that are still being computed would slow the baseline.
      await server.api("/aggregations", { method: "POST" });
      if (round > 0) rounds.push({ ours, least });
    }
    const [{ stored } = {}] = await runSql(url, "select count(*)::int as stored from executions");
    if (stored !== (ROUNDS + 1) * count) throw new Error(`${stored} runs were stored of ${(ROUNDS + 1) * count}.`);
    const median = (figure: (round: (typeof rounds)[number]) => number): number => percentile(rounds.map(figure), 0.5);
    yield {
      job: `single runs from ${CLIENTS} clients, until acknowledged`,
      baseline: "a bare server that makes one INSERT into the same table for each",
      ratio: median(({ ours, least }) => ours / least),
      detail: `${formatNumber(median(({ ours }) => ours))} against ${formatNumber(median(({ least }) => least))} a second; medians of ${ROUNDS} rounds of ${formatNumber(count)}`,
    };
  } finally {
    for (const end of ending.reverse()) await end();
  }
}
