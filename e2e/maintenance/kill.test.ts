import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { inject, test } from "vitest";
import { knownMigrations } from "@/db/migrate";
import { seededRandom } from "@/lib/common/random";
import { createDatabase } from "../support/postgres";
import { BIN, isolatedEnv, scratchFolder, startServer } from "../support/server";
import { SOON, startLoad, UNLIMITED } from "./support/load";

const KILLS = 20;
const IN_MIGRATION = 5;
const STALLING = {
  NODE_OPTIONS: `--import=${new URL("support/stall.mjs", import.meta.url)}`,
  STALL_PATHS: "/api/v1/executions /api/v1/aggregations /api/v1/skills",
  SKILLGAUGE_LOG_LEVEL: "debug",
};

/** Kills the server once it says that it is held where it was told to be. Gives what it logged until then. */
async function killWhenStalled(child: ChildProcess): Promise<string> {
  let log = "";
  const deadline = setTimeout(() => child.kill("SIGKILL"), SOON.timeout);
  child.stderr.on("data", (piece) => {
    log += piece;
    if (log.includes("stalled\n")) child.kill("SIGKILL");
  });
  await once(child, "exit");
  clearTimeout(deadline);
  if (!log.includes("stalled\n")) throw new Error(`The server never stalled:\n${log.slice(-3000)}`);
  return log;
}

const migrationsBegun = (log: string) => [...log.matchAll(/"schema":(\d+),"msg":"migrating"/g)].map(([, n]) => +n);

test.concurrent.for(["embedded", "PostgreSQL"])(
  "%s: twenty kills in migration, intake, aggregation and import lose nothing and count nothing twice",
  { timeout: 480_000 },
  async (kind, { expect, onTestFinished }) => {
    const random = seededRandom(9);
    const dataDir = scratchFolder();
    const url = kind === "embedded" ? undefined : await createDatabase(inject("postgresUrl"));
    const env = { ...UNLIMITED, ...STALLING, DATABASE_URL: url, SKILLGAUGE_DATA_DIR: dataDir };
    const schemas = knownMigrations().map((_, index) => index + 1);

    let kills = 0;
    for (; kills < IN_MIGRATION; kills++) {
      const schema = schemas.length - (kills % schemas.length);
      const child = spawn(process.execPath, [BIN, "serve"], {
        env: isolatedEnv({ PORT: "0", ...env, STALL_AT_SCHEMA: String(schema) }),
      });
      // Each start begins with the first migration, so the kill before it left none done.
      expect(migrationsBegun(await killWhenStalled(child))).toEqual(schemas.slice(0, schema));
    }

    let server = await startServer({ env, dataDir });
    onTestFinished(() => server.stop());
    expect(migrationsBegun(server.output())).toEqual(schemas);
    const load = startLoad(() => server);
    for (; kills < KILLS; kills++) {
      await load.progress(kills % 5 === 0 ? "import" : "intake");
      // Only varies how far the requests have got. No assertion needs it.
      await sleep(300 * random());
      server.child.kill("SIGUSR2");
      await killWhenStalled(server.child);
      server = await startServer({ env, dataDir });
    }
    await load.verify();
    for (const count of Object.values(load.interrupted)) expect(count).toBeGreaterThanOrEqual(KILLS - IN_MIGRATION);
  },
);
