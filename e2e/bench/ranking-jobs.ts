import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { SYSTEM } from "@/lib/accounts/actor";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { formatNumber } from "@/lib/common/format";
import { maskSecrets } from "@/lib/common/mask-secrets";
import { plural } from "@/lib/common/text";
import { gateOf } from "@/lib/core/gate/gate";
import { DEFAULT_POLICY } from "@/lib/core/gate/policy";
import { decide } from "@/lib/core/gate/rank";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { previewPolicy } from "@/lib/gate/preview/preview-policy";
import { retrieve } from "@/lib/gate/retrieval/retrieve";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { matchesFor, type Snapshot } from "@/lib/gate/snapshot/snapshot";
import { indexBytes } from "@/lib/search/search-index";
import { storeMissingDocuments } from "@/lib/search/store-documents";
import { ms, percentile, type Result, timed } from "./measure";
import { generatedQuery, generatedSkill } from "./ranking-corpus";
import { buildFullText, searchFullText, seedCalls } from "./ranking-database";

const GATE = gateOf(DEFAULT_POLICY);

export async function retrieval(db: Db, skills: number): Promise<Result> {
  await buildFullText(db);
  const indexing = await timed(() => currentSnapshot(db));
  await storeMissingDocuments(db);
  const restart = await timed(() => currentSnapshot(Object.create(db)));
  const snapshot = await currentSnapshot(db);
  const tasks = Array.from({ length: 60 }, (_, at) => generatedQuery(at, skills));
  const ours = await p95(tasks, (task) => gated(snapshot, task));
  const whole = await p95(tasks, (task) => retrieve(db, SYSTEM, { task }));
  const theirs = await p95(tasks, (task) => searchFullText(db, task));
  await db.execute(sql`drop table full_text`);
  return {
    job: `p95 of gated retrieval at ${formatNumber(skills)} skills, in process`,
    baseline: "PostgreSQL full-text ranking on the same text",
    ratio: theirs / ours,
    detail: `${ms(ours)} against ${ms(theirs)}; ${ms(whole)} with the policy's and versions' reads; index ${formatNumber(indexBytes(snapshot.index) / 2 ** 20)} MiB, first built in ${ms(indexing)}, reloaded in ${ms(restart)}`,
  };
}

export async function preview(db: Db, skills: number, calls: number): Promise<Result[]> {
  const queries = await seedCalls(db, (await deploymentFor(db, SYSTEM)).id, calls, skills);
  const snapshot = await currentSnapshot(db);
  const oneByOne = await timed(() => {
    for (const query of queries) gated(snapshot, query);
  });
  const move = (minQuality: number): Promise<number> =>
    timed(() => previewPolicy(db, SYSTEM, "default", { minQuality }, true));
  const first = await timed(() => previewPolicy(db, SYSTEM, "default", { minQuality: 0.8 }));
  const moves: number[] = [];
  for (const minQuality of [0.4, 0.5, 0.55, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9]) moves.push(await move(minQuality));
  const firstIn = async (process: Db): Promise<number> => {
    await currentSnapshot(process);
    return timed(() => previewPolicy(process, SYSTEM, "default", { minQuality: 0.8 }));
  };
  const firsts = new Map([["a restart", await firstIn(Object.create(db))]]);
  for (const count of [1, 100]) {
    const added = Array.from({ length: count }, (_, at) => generatedSkill(skills + count + at, skills));
    const catalog = { skills: added.map(({ name, description, body }) => ({ name, description, body })) };
    await importSkills(db, SYSTEM, { catalog }, { owner: `added-${count}` });
    firsts.set(`an import of ${plural(count, "skill")}`, await firstIn(db));
  }
  firsts.set("an upgrade, with no saved results", first);
  const median = percentile(moves, 0.5);
  const baseline = "one retrieval in process for each distinct query";
  const against = `against ${ms(oneByOne)} for ${formatNumber(queries.length)} distinct`;
  return [
    {
      job: `slider preview with ${formatNumber(calls)} past queries`,
      baseline,
      ratio: oneByOne / median,
      detail: `median move ${ms(median)} ${against}`,
    },
    ...Array.from(firsts, ([event, time]) => ({
      job: `the first preview after ${event}`,
      baseline,
      ratio: oneByOne / time,
      detail: `${ms(time)} ${against}`,
    })),
  ];
}

function gated(snapshot: Snapshot, task: string): unknown {
  return decide(GATE, matchesFor(snapshot, maskSecrets(task)));
}

/** After as many calls as fit in a second, to warm caches and the compiler. */
async function p95(tasks: string[], work: (task: string) => unknown): Promise<number> {
  for (let at = 0, until = performance.now() + 1000; performance.now() < until; at++)
    await work(tasks[at % tasks.length] as string);
  const times: number[] = [];
  for (const task of tasks) times.push(await timed(() => work(task)));
  return percentile(times, 0.95);
}
