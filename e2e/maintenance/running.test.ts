import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { createDatabase, runSql } from "../support/postgres";
import { ADMIN_KEY, runCli, scratchFolder, startServer, type TestServer } from "../support/server";
import { batchOf, SOON } from "./support/load";

const folder = scratchFolder();
const file = (name: string) => path.join(folder, name);
let server: TestServer;
let board: unknown;

beforeAll(async () => {
  // A nightly backup that caught up late would replace the one whose status is checked.
  server = await startServer({ dataDir: scratchFolder(), env: { SKILLGAUGE_BACKUPS_KEPT: "0" } });
  await server.api("/executions", { json: batchOf("first") });
  await server.api("/aggregations", { method: "POST" });
  board = (await server.api("/skills")).body;
});
afterAll(() => server.stop().then(() => rmSync(folder, { recursive: true })));

test("each request is one line of JSON, without its query, key or feed address", async () => {
  const feed = "production~hidden-token";
  const paths = [
    `/d/${feed}/.well-known/agent-skills/index.json`,
    `/d/${feed}`,
    `/%64/${feed}/x`,
    "/reset?token=hidden",
  ];
  for (const route of paths) await fetch(server.url + route);
  const id = (await server.api("/skills/load/skill-1?model=hidden")).headers.get("x-request-id");
  await expect.poll(server.output).toContain(id);
  const lines = server.output().split("\n");
  expect(JSON.parse(lines.find((line) => line.includes(id)))).toMatchObject({
    level: "info",
    method: "GET",
    route: "/api/v1/skills/[owner]/[name]",
    path: "/api/v1/skills/load/skill-1",
    status: 200,
    address: "127.0.0.1",
  });
  expect(server.output()).toContain('"route":"/d/[address]/.well-known/agent-skills/index.json"');
  expect(lines.filter((line) => line.includes("hidden") || line.includes(ADMIN_KEY))).toEqual([]);
});

test("a start whose port is taken leaves the database alone, and a first start says nothing of migrations", async () => {
  const DATABASE_URL = await createDatabase(inject("postgresUrl"));
  const { code, stderr } = await runCli(["serve", "--port", new URL(server.url).port], { env: { DATABASE_URL } });
  expect([code, stderr]).toEqual([2, expect.stringContaining("If Skillgauge is not running there already")]);
  expect(await runSql(DATABASE_URL, "select to_regclass('migrations') as made")).toEqual([{ made: null }]);
  expect(server.output()).not.toContain("migrating");
});

test("metrics, status and backups are for admins", async () => {
  const { key } = (await server.api("/keys", { json: { name: "curator", role: "curator" } })).body;
  for (const route of ["/metrics", "/status", "/backup"])
    expect([(await server.api(route, { key: null })).status, (await server.api(route, { key })).status]).toEqual([
      401, 403,
    ]);
  const { body } = await server.api("/metrics");
  expect(body).toMatch(/^skillgauge_runs 250$/m);
  expect(body).toMatch(
    /^skillgauge_http_request_duration_seconds_count\{method="POST",route="\/api\/v1\/executions",status="200"\} 1$/m,
  );
  expect(body).toMatch(/^process_resident_memory_bytes \d+$/m);
});

test("a backup taken while serving moves to PostgreSQL and back, with equal scores", async () => {
  expect((await server.cli(["backup", file("embedded"), "--json"])).json().rows).toBeGreaterThan(250);
  expect(statSync(file("embedded")).mode & 0o077).toBe(0);
  const keyless = await server.cli(["backup", file("refused")], { env: { SKILLGAUGE_KEY: "unknown" } });
  expect(keyless.stderr).toContain("SKILLGAUGE_KEY");
  const { lastBackup, aggregation } = (await server.api("/status")).body;
  expect([lastBackup.bytes, aggregation.waitingBatches]).toEqual([statSync(file("embedded")).size, 0]);
  expect((await server.cli(["restore", file("embedded"), "--force"])).stderr).toMatch(/Another Skillgauge process/);

  const env = { DATABASE_URL: await createDatabase(inject("postgresUrl")) };
  expect(await runCli(["restore", file("embedded")], { env })).toMatchObject({ code: 0 });
  const moved = await startServer({ env: { ...env, SKILLGAUGE_ADMIN_KEY: undefined } });
  onTestFinished(moved.stop);
  expect((await moved.api("/skills")).body).toEqual(board);
  expect((await runCli(["restore", file("embedded"), "--force"], { env })).stderr).toMatch(/Stop them all first/);
  expect(await runCli(["backup", file("postgres")], { env })).toMatchObject({ code: 0 });

  await server.kill("SIGTERM");
  expect(await server.cli(["backup", file("stopped")])).toMatchObject({ code: 0 });
  expect(await server.cli(["restore", file("postgres")])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(await server.cli(["restore", file("postgres"), "--force"])).toMatchObject({ code: 0 });
  rmSync(path.join(server.dataDir, "reporter.key"));
  rmSync(path.join(server.dataDir, "backups"), { recursive: true, force: true });
  server = await startServer({ dataDir: server.dataDir });
  expect((await server.api("/skills")).body).toEqual(board);
  expect(existsSync(path.join(server.dataDir, "reporter.key"))).toBe(true);
  expect(readdirSync(folder).sort()).toEqual(["embedded", "postgres", "stopped"]);
});

test("a start makes up for a missed nightly backup, and the status page says so", async () => {
  const last = async () => (await server.api("/status")).body.lastBackup?.file ?? "";
  await expect.poll(last, SOON).toContain(path.join(server.dataDir, "backups"));
  const page = await fetch(`${server.url}/settings/status`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
  expect(await page.text()).toContain(await last());
});
