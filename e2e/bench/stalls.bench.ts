import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { openEmbedded } from "@/db/embedded";
import { openPostgres } from "@/db/postgres";
import { formatNumber } from "@/lib/common/format";
import { seededRandom } from "@/lib/common/random";
import type { ExecutionRecord } from "@/lib/runs/record";
import { createDatabase, startPostgres } from "../support/postgres";
import { ADMIN_KEY, scratchFolder, startServer, type TestServer } from "../support/server";
import { fillInstance, importSkill, newTrials, type Size, seedInstance, succeed } from "./large-instance";
import { fetchOk, ms, percentile, progress, type Result, residentMiB, timed } from "./measure";
import { generatedQuery } from "./ranking-corpus";
import { newRuns } from "./runs-database";
import { makeKeys, sendSingly } from "./send-singly";

const AGENTS = 64;
const ENV = { SKILLGAUGE_LOG_LEVEL: "warn", SKILLGAUGE_MAX_KEY_RATE: "1000000", SKILLGAUGE_BACKUPS_KEPT: "0" };

/** The time of each of the requests that are made one after another while `job` runs, in a thread that does nothing else. */
async function timesDuring(url: string, bodies: string[], job: () => Promise<unknown>): Promise<number[]> {
  const prober = new Worker(new URL("prober.mjs", import.meta.url), { workerData: { url, bodies, key: ADMIN_KEY } });
  try {
    await once(prober, "message");
    const [[times]] = await Promise.all([once(prober, "message"), job().then(() => prober.postMessage("stop"))]);
    return times;
  } finally {
    await prober.terminate();
  }
}

/** As a stranger. It keeps nothing, so that this process takes little of the machine. */
async function download(url: string, init?: RequestInit): Promise<void> {
  const response = await fetch(url, init);
  if (response.status !== 200) throw new Error(`${url} answered ${response.status}.`);
  await response.body?.pipeTo(new WritableStream());
}

async function* stallsOf(
  where: string,
  server: TestServer,
  slugs: string[],
  size: Size,
  skillBytes: number,
): AsyncGenerator<Result> {
  const [api, random] = [`${server.url}/api/v1`, seededRandom(8)];
  const [busyKey, keys] = [await fillInstance(server, slugs, size), await makeKeys(server, AGENTS)];
  const tasks = Array.from({ length: 200 }, (_, n) => JSON.stringify({ task: generatedQuery(n, size.skills) }));
  let prose = "";
  for (let n = 0; prose.length < skillBytes; n++) prose += `${generatedQuery(n, size.skills)}.\n\n`;
  await importSkill(server, "quotes", "> a\n\n".repeat(4800));

  let [batches, largeVersion] = [0, 0];
  async function whileReporting(job: () => Promise<unknown>): Promise<void> {
    let isDone = false;
    function* runs(): Generator<ExecutionRecord> {
      while (!isDone) yield* newRuns(random, slugs, `live-${batches++}`, 100);
    }
    const ended = job().finally(() => {
      isDone = true;
    });
    await Promise.all([ended, sendSingly(server.url, keys, runs())]);
  }
  const jobs: Record<string, () => Promise<unknown>> = {
    [`single runs from ${AGENTS} agents`]: () => whileReporting(() => sleep(20_000)),
    "the Files tab of 4,800 quotations": () => download(`${server.url}/skills/bench/quotes?tab=files`),
    [`/models after a new trial, on ${formatNumber(size.trials)}`]: () =>
      succeed(server, "/trials", { json: newTrials(slugs, "new", 2) }).then(() => download(`${server.url}/models`)),
    "sixty /deltas at once": () =>
      Promise.all(Array.from({ length: 60 }, (_, n) => download(`${api}/deltas?version=${n}`))),
    [`a receipt of over ${formatNumber(size.runsOfOne)} runs`]: () => download(`${api}/skills/${slugs[0]}/receipt`),
    "the export of all trials": () => download(`${api}/trials`),
    [`the import of a ${skillBytes / 1e6} MB skill`]: async () => {
      largeVersion = await importSkill(server, "large", "See reference.md.", prose);
    },
    "that skill's archive": () => download(`${api}/versions/${largeVersion}/archive`),
    [`untrusting a key with ${formatNumber(size.runsOfOne)} runs, while agents report`]: () =>
      whileReporting(() => succeed(server, `/keys/${busyKey}`, { method: "PATCH", json: { trusted: false } })),
    "a backup, while agents report": () =>
      whileReporting(() => download(`${api}/backup`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })),
  };

  const page = `${server.url}/?sort=results`;
  for (let n = 0; n < 30; n++) await fetchOk(page, ADMIN_KEY);
  const idle = await timesDuring(page, [], () => sleep(10_000));
  const busy = await timesDuring(page, [], () => whileReporting(() => sleep(20_000)));
  const [quiet, loaded, usual] = [percentile(idle, 0.95), percentile(busy, 0.95), percentile(idle, 0.5)];
  yield {
    job: `${where}: p95 of the leaderboard while ${AGENTS} agents send single runs (lower is better)`,
    baseline: "the same page with nothing coming in",
    ratio: loaded / quiet,
    detail: `${ms(loaded)} against ${ms(quiet)}`,
  };
  for (const [name, job] of Object.entries(jobs)) {
    await succeed(server, "/aggregations", { method: "POST" });
    let took = 0;
    const waits = await timesDuring(`${api}/retrieve`, tasks, async () => {
      took = await timed(job);
    });
    yield {
      job: `${where}: the longest retrieval during ${name} (lower is better)`,
      baseline: "the median time of the leaderboard on the idle server",
      ratio: percentile(waits, 1) / usual,
      detail: `${ms(percentile(waits, 1))} against ${ms(usual)}; the job took ${ms(took)}, and left ${formatNumber(residentMiB(server.child.pid))} MiB resident`,
    };
  }
}

/** What one heavy job does to an agent that is waiting for a skill, on each database. */
export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const share = quick ? 0.1 : 1;
  const size = { skills: 20_000 * share, runs: 500_000 * share, runsOfOne: 500_000 * share, trials: 200_000 * share };
  const cluster = await startPostgres({});
  try {
    for (const url of [await createDatabase(cluster.url), undefined]) {
      const [where, dataDir] = [url ? "PostgreSQL" : "embedded", scratchFolder()];
      progress(`filling the instance: ${where}`);
      const slugs = await seedInstance(url ? openPostgres(url) : await openEmbedded(dataDir), size);
      const server = await startServer({ dataDir, env: { ...ENV, DATABASE_URL: url } });
      try {
        yield* stallsOf(where, server, slugs, size, 20e6 * share);
      } finally {
        await server.stop();
      }
    }
  } finally {
    await cluster.destroy();
  }
}
