import { cpSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { openEmbedded } from "@/db/embedded";
import { migrate } from "@/db/migrate";
import { openPostgres } from "@/db/postgres";
import { startJobs } from "@/db/start-jobs";
import { createDatabase, freePort, runSql } from "../support/postgres";
import { ADMIN_KEY, runCli, scratchFolder, startServer } from "../support/server";
import { pgBouncer, tlsPostgres } from "./support/hosts";

const SOON = { timeout: 60_000, interval: 250 };
const newDatabase = () => createDatabase(inject("postgresUrl"));

/** Uses each kind of connection: requests, the job queue and a backup. */
async function expectToWork(url: string) {
  const server = await startServer({ env: { DATABASE_URL: url } });
  onTestFinished(server.stop);
  const at = "2024-03-25T09:30:00.000Z";
  await server.api("/executions", { json: { id: "1", skill: "a/b", success: true, at } });
  expect((await server.api("/skills/a/b/receipt?asOf=2024-03-25")).body.runs).toMatchObject([{ at }]);
  const admin = async () => (await server.api("/keys")).body.keys.find(({ role }) => role === "admin");
  await expect
    .poll(async () => Math.abs(Date.now() - Date.parse((await admin()).lastUsedAt)), SOON)
    .toBeLessThan(600_000);
  for (const page of ["/settings/keys", "/settings/status"])
    expect((await fetch(server.url + page, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })).status).toBe(200);
  const job = async () => (await server.api("/status")).body.jobs.find(({ name }) => name === "roll-window");
  await expect.poll(job, SOON).toMatchObject({ lastFinished: expect.any(String), failed: 0 });
  expect(await server.cli(["backup", path.join(server.dataDir, "all.backup")])).toMatchObject({ code: 0 });
  expect(server.output()).not.toMatch(/"level":"(warn|error)"/);
}

test("PostgreSQL with a private authority's certificate is checked as sslmode asks", async () => {
  const { url, ca, otherCa } = await tlsPostgres();
  await expectToWork(`${url}?sslmode=require`);
  await expectToWork(`${url}?sslmode=verify-full&sslrootcert=${ca}`);
  for (const [query, cause] of [
    ["sslmode=disable", "no encryption"],
    ["sslmode=verify-full", "certificate"],
    [`sslmode=verify-full&sslrootcert=${otherCa}`, "certificate"],
    [`sslrootcert=${ca}.gone`, "ca.crt.gone"],
  ]) {
    const { code, stderr } = await runCli(["worker"], { env: { DATABASE_URL: `${url}?${query}` } });
    expect([code, stderr]).toEqual([2, expect.stringMatching(`DATABASE_URL.*${cause}`)]);
  }
});

test.each([
  ["directly", async (url) => url],
  ["through a stock PgBouncer", pgBouncer],
])("a database with its own DateStyle and zone works %s", async (_, reach) => {
  const url = await newDatabase();
  const database = `alter database ${new URL(url).pathname.slice(1)}`;
  await runSql(url, `${database} set datestyle = 'SQL, DMY'; ${database} set timezone = 'Pacific/Auckland'`);
  const reached = await reach(url);
  await expectToWork(reached);
  expect(await runSql(url, "show jit")).toEqual([{ jit: reached === url ? "on" : "off" }]);
});

test("a server is not healthy before its search index is loaded", async () => {
  const [url, port] = [await newDatabase(), await freePort()];
  const { db, close } = openPostgres(url);
  onTestFinished(close);
  await migrate(db);
  const health = () => fetch(`http://127.0.0.1:${port}/api/health`);
  const { starting } = await db.transaction(async (tx) => {
    await tx.execute("lock table skill_versions");
    const starting = startServer({ env: { DATABASE_URL: url, PORT: String(port) }, args: ["--no-worker"] });
    onTestFinished(async () => (await starting).stop());
    await vi.waitFor(async () => expect(await (await health()).text()).toContain("search index"), SOON);
    expect((await health()).status).toBe(503);
    return { starting };
  });
  await starting;
  expect((await health()).status).toBe(200);
});

test("a dead worker's job is tried again and a live one's is not, and schedules outlive a clock that jumped back", async () => {
  const url = await newDatabase();
  const database = openPostgres(url);
  const taken = [];
  const run = (_db, { worker }, signal) => {
    taken.push(worker);
    return new Promise((resolve) => signal.addEventListener("abort", () => resolve(null)));
  };
  const stop = await startJobs(database, [{ name: "long", concurrency: 3, queue: { expireInHours: 12 }, run }], true);
  onTestFinished(() => stop().then(database.close));
  await runSql(url, `insert into pgboss.job (name, data) values ('long', '{"worker": "live"}')`);
  await expect.poll(() => taken, SOON).toEqual(["live"]);
  await runSql(
    url,
    `insert into pgboss.job (name, data, state, expire_in) values ('long', '{"worker": "dead"}', 'active', '12 hours');
     update pgboss.job set started_on = now() - interval '3 minutes' where name = 'long';
     update pgboss.version set cron_on = now() + interval '60 days'`,
  );
  await expect.poll(() => taken, SOON).toEqual(["live", "dead"]);
  expect(await runSql(url, "select retry_count from pgboss.job where data ->> 'worker' = 'live'")).toEqual([
    { retry_count: 0 },
  ]);
  expect(await runSql(url, "select from pgboss.version where cron_on > now()")).toEqual([]);
});

test("the embedded database leaves no timer that a jump of the clock could set spinning", async () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const first = await openEmbedded(folder);
  // Only a start that has to recover sets the timer.
  cpSync(path.join(folder, "database"), path.join(folder, "crashed/database"), { recursive: true });
  await first.close();
  const timers = vi.spyOn(globalThis, "setTimeout");
  await (await openEmbedded(path.join(folder, "crashed"))).close();
  const waits = timers.mock.calls.map(([, ms]) => ms);
  timers.mockRestore();
  expect(waits.filter((ms) => ms > 5000)).toEqual([]);
});
