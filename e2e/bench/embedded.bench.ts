import { writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openEmbedded } from "@/db/embedded";
import { migrate } from "@/db/migrate";
import { formatNumber } from "@/lib/common/format";
import { seededRandom } from "@/lib/common/random";
import { ADMIN_KEY, scratchFolder, startServer } from "../support/server";
import { fetchOk, ms, percentile, progress, type Result, residentMiB, timed } from "./measure";
import { seedSkills } from "./ranking-database";
import { newRuns, seedRuns, skillSlugs } from "./runs-database";

async function atSize(skills: number, runs: number, incoming: number): Promise<Result> {
  progress(`generating ${formatNumber(runs)} runs in the embedded database`);
  const dataDir = scratchFolder();
  const { db, close } = await openEmbedded(dataDir);
  await migrate(db);
  await seedSkills(db, skills);
  await seedRuns(db, skills, runs);
  const file = path.join(dataDir, "runs.jsonl");
  await writeFile(
    file,
    newRuns(seededRandom(4), await skillSlugs(db), "new", incoming)
      .map((run) => JSON.stringify(run))
      .join("\n"),
  );
  await close();

  const server = await startServer({ dataDir, env: { SKILLGAUGE_LOG_LEVEL: "warn" } });
  try {
    const load = (query = ""): Promise<number> =>
      timed(() => fetchOk(`${server.url}/?sort=results${query}`, ADMIN_KEY));
    await load("&q=x");
    const [idle, busy]: [number[], number[]] = [[], []];
    for (let n = 0; n < 50; n++) idle.push(await load());
    const filtered = await load("&model=model-1");
    let done = false;
    const ingesting = timed(async () => {
      const { code, stderr } = await server.cli(["ingest", file]);
      done = true;
      if (code !== 0) throw new Error(stderr);
    });
    while (!(await sleep(200, done))) busy.push(await load());
    const [quiet, loaded] = [percentile(idle.slice(10), 0.95), percentile(busy, 0.95)];
    return {
      job: `embedded, ${formatNumber(skills)} skills and ${formatNumber(runs)} runs: p95 of the leaderboard while ${formatNumber(incoming)} more come in (lower is better)`,
      baseline: "the same page with nothing coming in",
      ratio: loaded / quiet,
      detail: `${ms(loaded)} against ${ms(quiet)}; all scored in ${ms(await ingesting)}; a filter's first view ${ms(filtered)}; ${formatNumber(residentMiB(server.child.pid))} MiB`,
    };
  } finally {
    await server.stop();
  }
}

export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const scale = quick ? 0.1 : 1;
  yield await atSize(2000 * scale, 100_000 * scale, 100_000 * scale);
  yield await atSize(20_000 * scale, 1_000_000 * scale, 100_000 * scale);
}
