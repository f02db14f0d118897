import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { copyInto, copyText } from "@/db/copy";
import { type Columns, chunks } from "@/db/unnest";
import { formatNumber } from "@/lib/common/format";
import { seededRandom } from "@/lib/common/random";
import type { ExecutionRecord } from "@/lib/runs/record";
import { PartSender } from "@/lib/uploads/reading/part-sender";
import type { PartReply } from "@/lib/uploads/schemas";
import { ADMIN_KEY, type TestServer } from "../support/server";
import { fetchOk, percentile, type Result, timed } from "./measure";
import { newRuns } from "./runs-database";

const CLIENTS = 4;
const BATCH = 5000;
const ROUNDS = 5;

async function overHttp(server: TestServer, runs: ExecutionRecord[]): Promise<number> {
  const bodies = [...chunks(runs, BATCH)].map((batch) =>
    Buffer.from(batch.map((run) => JSON.stringify(run)).join("\n")),
  );
  let accepted = 0;
  const client = async (): Promise<void> => {
    for (let body = bodies.shift(); body; body = bodies.shift()) {
      const reply = await fetchOk(`${server.url}/api/v1/executions`, ADMIN_KEY, { method: "POST", body });
      accepted += JSON.parse(reply).accepted;
    }
  };
  const time = await timed(() => Promise.all(Array.from({ length: CLIENTS }, client)));
  if (accepted !== runs.length) throw new Error(`Only ${accepted} of ${runs.length} runs were accepted.`);
  return time;
}

async function asUpload(server: TestServer, runs: ExecutionRecord[]): Promise<number> {
  const file = {
    kind: "runs" as const,
    name: "bench",
    digest: String(runs[0]?.id),
    reading: { format: "jsonl", columns: [] },
  };
  const post = async (body: string): Promise<PartReply> =>
    JSON.parse(await fetchOk(`${server.url}/api/v1/uploads/parts`, ADMIN_KEY, { method: "POST", body }));
  const sender = new PartSender(post, { file }, () => {});
  const rows = runs.map((record, index) => ({ index, record }));
  const time = await timed(() => sender.add(rows).then(() => sender.finish()));
  if (sender.sent.accepted !== runs.length)
    throw new Error(`Only ${sender.sent.accepted} of ${runs.length} runs were accepted.`);
  return time;
}

function byCopy(db: Db, slugs: string[], runs: ExecutionRecord[]): Promise<number> {
  const ids = new Map(slugs.map((slug, index) => [slug, index + 1]));
  const columns: Columns<ExecutionRecord> = {
    key_id: ["int", () => 999],
    id: ["text", (run) => run.id],
    skill_id: ["int", (run) => ids.get(run.skill)],
    at: ["timestamptz", (run) => run.at],
    trusted: ["boolean", () => true],
    success: ["boolean", (run) => run.success],
    source: ["text", (run) => run.source],
    model: ["text", (run) => run.model],
    total_tokens: ["bigint", (run) => run.totalTokens],
    duration_ms: ["bigint", (run) => run.durationMs],
    rating: ["smallint", (run) => run.rating],
  };
  const text = copyText(runs, columns);
  return timed(() => db.transaction((tx) => copyInto(tx, `executions (${Object.keys(columns).join(", ")})`, text)));
}

/** The rounds alternate, each after a checkpoint. The baseline's rows bypass the rollups, so this job must come last. */
async function againstCopy(
  job: string,
  send: (runs: ExecutionRecord[]) => Promise<number>,
  db: Db,
  slugs: string[],
  count: number,
): Promise<Result> {
  const random = seededRandom(3);
  await send(newRuns(random, slugs, `warm-${Date.now()}`, count / 2));
  const rounds: { http: number; copy: number }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const runs = newRuns(random, slugs, `round-${Date.now()}`, count);
    await db.execute(sql`checkpoint`);
    const copy = await byCopy(db, slugs, runs);
    await db.execute(sql`checkpoint`);
    rounds.push({ copy, http: await send(runs) });
  }
  const rate = (way: "http" | "copy"): string =>
    formatNumber(
      (1000 * count) /
        percentile(
          rounds.map((round) => round[way]),
          0.5,
        ),
    );
  return {
    job,
    baseline: "COPY of the same rows into the same table and indexes",
    ratio: percentile(
      rounds.map(({ http, copy }) => copy / http),
      0.5,
    ),
    detail: `${rate("http")} against ${rate("copy")} rows a second; medians of ${ROUNDS} rounds of ${formatNumber(count)}`,
  };
}

export function intake(db: Db, server: TestServer, slugs: string[], count: number): Promise<Result> {
  return againstCopy(
    `intake over HTTP, ${CLIENTS} clients, until acknowledged`,
    (runs) => overHttp(server, runs),
    db,
    slugs,
    count,
  );
}

export function uploadIntake(db: Db, server: TestServer, slugs: string[], count: number): Promise<Result> {
  return againstCopy(
    "an upload in parts, 1 client, until acknowledged",
    (runs) => asUpload(server, runs),
    db,
    slugs,
    count,
  );
}
