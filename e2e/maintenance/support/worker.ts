import { spawn } from "node:child_process";
import { BIN, isolatedEnv } from "../../support/server";

export function startWorker(url: string, env = {}) {
  const child = spawn(process.execPath, [BIN, "worker"], { env: isolatedEnv({ DATABASE_URL: url, ...env }) });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (piece) => (output += piece));
  return { child, output: () => output };
}
