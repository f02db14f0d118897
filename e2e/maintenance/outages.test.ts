import { execFileSync } from "node:child_process";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { seededRandom } from "@/lib/common/random";
import { type Cluster, runSql, startPostgres } from "../support/postgres";
import { startServer, type TestServer } from "../support/server";
import { batchOf, SOON, startLoad, UNLIMITED } from "./support/load";
import { postgresAccount, smallDisk } from "./support/small-disk";

const statusOf = async (server: TestServer, path: string) => (await fetch(server.url + path)).status;

describe("one server, never restarted, while PostgreSQL", () => {
  let cluster: Cluster;
  let disk: Awaited<ReturnType<typeof smallDisk>>;
  let server: TestServer;
  let load: ReturnType<typeof startLoad>;
  let url: string;

  beforeAll(async () => {
    cluster = await startPostgres({ fsync: "off" });
    disk = await smallDisk(200, postgresAccount());
    execFileSync("mkdir", [`${disk.folder}/tables`], { ...postgresAccount(), cwd: "/" });
    await runSql(cluster.url, `create tablespace small location '${disk.folder}/tables'`);
    await runSql(cluster.url, "create role skillgauge login");
    await runSql(cluster.url, "create database skillgauge owner skillgauge tablespace small");
    url = cluster.url.replaceAll(/(?<=\/)postgres/g, "skillgauge");
    server = await startServer({ env: { ...UNLIMITED, DATABASE_URL: url } });
    load = startLoad(() => server);
  });
  afterAll(async () => {
    await server?.stop();
    await cluster.destroy();
    await disk.remove();
  });

  async function during(begin: () => unknown, end: () => unknown, paths = ["/api/health", "/sign-in"]) {
    await load.progress();
    const before = load.unavailable();
    await begin();
    try {
      await expect.poll(load.unavailable, SOON).toBeGreaterThan(before + 3);
      for (const path of paths) expect([path, await statusOf(server, path)]).toEqual([path, 503]);
    } finally {
      await end();
    }
    await load.progress();
    await expect.poll(() => statusOf(server, "/sign-in"), SOON).toBe(200);
  }

  test("restarts", () => during(() => cluster.halt("SIGINT"), cluster.start));

  test("crashes", () => during(() => cluster.halt("SIGQUIT"), cluster.start));

  test("runs out of connections", async () => {
    const admin = postgres(cluster.url, { max: 1 });
    onTestFinished(() => admin.end());
    await during(
      async () => {
        await admin`alter role skillgauge connection limit 0`;
        await admin`select pg_terminate_backend(pid) from pg_stat_activity where usename = 'skillgauge'`;
      },
      () => admin`alter role skillgauge connection limit -1`,
    );
  });

  test("fills its disk", () => during(disk.fill, disk.free, []));

  test("ends up with exactly what it acknowledged, and still runs jobs", async () => {
    await load.verify();
    const queued = "insert into pgboss.job (name, data) values ('roll-window', '{}') returning id";
    const [{ id }] = await runSql(url, queued);
    const state = async () => (await runSql(url, `select state from pgboss.job where id = '${id}'`))[0].state;
    await expect.poll(state, SOON).toBe("completed");
  });
});

test("the embedded database on a full disk answers 503, and recovers once there is room", {
  timeout: 300_000,
}, async () => {
  const disk = await smallDisk(300);
  const server = await startServer({ env: { ...UNLIMITED, SKILLGAUGE_DATA_DIR: disk.folder } });
  onTestFinished(() => server.stop().then(disk.remove));
  const load = startLoad(() => server);
  await load.progress("import");
  disk.fill();
  await expect.poll(load.unavailable, SOON).toBeGreaterThan(3);
  // With room for rows but not for another 16 MiB segment of its log, the database itself stops.
  disk.shrinkFiller(15);
  const random = seededRandom(1);
  const noise = () => Buffer.from(Uint8Array.from({ length: 700 }, () => 256 * random())).toString("base64");
  for (let i = 0; i < 12 && !server.output().includes("the embedded database stopped"); i++) {
    const json = batchOf(`bulk-${i}`, 2000).map((run) => ({ ...run, skill: "bulk/rows", rating: 3, reason: noise() }));
    expect([200, 503]).toContain((await server.api("/executions", { json })).status);
  }
  expect(server.output()).toContain("the embedded database stopped");
  expect(await statusOf(server, "/api/health")).toBe(503);
  disk.free();
  await load.progress();
  await load.verify();
});
