import { spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { formatNumber } from "@/lib/common/format";
import { startPostgres } from "../support/postgres";
import { BIN, isolatedEnv, startServer, type TestServer } from "../support/server";
import type { Result } from "./measure";

const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.log('peak',process.resourceUsage().maxRSS))";

/** No record has an id, so the command must remember which it has seen. */
function* log(megabytes: number): Generator<string> {
  const reason = "generated ".repeat(90);
  for (let n = 0, written = 0; written < megabytes * 1e6; ) {
    const lines = Array.from({ length: 1000 }, () =>
      JSON.stringify({ skill: `bench/of-${megabytes}`, success: true, at: Date.now(), durationMs: n++, reason }),
    );
    const text = `${lines.join("\n")}\n`;
    written += text.length;
    yield text;
  }
}

async function peakMiB(server: TestServer, megabytes: number): Promise<number> {
  const file = path.join(server.dataDir, "runs.jsonl");
  await pipeline(log(megabytes), createWriteStream(file));
  const env = isolatedEnv({ SKILLGAUGE_DATA_DIR: server.dataDir });
  const child = spawn(process.execPath, ["--import", REPORT_PEAK, BIN, "ingest", file], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [output, [code]] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
  if (code !== 0) throw new Error(`ingest exited with ${code}.`);
  return Number(/peak (\d+)/.exec(output.join(""))?.[1]) / 1024;
}

export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const megabytes = quick ? 20 : 200;
  const cluster = await startPostgres();
  const server = await startServer({ env: { DATABASE_URL: cluster.url, SKILLGAUGE_LOG_LEVEL: "warn" } });
  try {
    const [small, large] = [await peakMiB(server, megabytes), await peakMiB(server, 10 * megabytes)];
    yield {
      job: `peak memory of ingest for a file of ${formatNumber(10 * megabytes)} MB (lower is better)`,
      baseline: `a file of ${megabytes} MB`,
      ratio: large / small,
      detail: `${formatNumber(large)} MiB against ${formatNumber(small)} MiB`,
    };
  } finally {
    await server.stop();
    await cluster.destroy();
  }
}
