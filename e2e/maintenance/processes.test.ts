import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import postgres from "postgres";
import { afterAll, beforeAll, expect, inject, onTestFinished, test, vi } from "vitest";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { createDatabase, runSql } from "../support/postgres";
import { ADMIN_KEY, startServer, type TestServer } from "../support/server";
import { batchOf, SOON, UNLIMITED } from "./support/load";
import { startWorker } from "./support/worker";

let url: string;
let webs: TestServer[];
let workers: ReturnType<typeof startWorker>[];

beforeAll(async () => {
  url = await createDatabase(inject("postgresUrl"));
  const env = { ...UNLIMITED, DATABASE_URL: url, SKILLGAUGE_MAX_ADDRESS_RATE: "6", SKILLGAUGE_POOL_SIZE: "5" };
  const telling = { SKILLGAUGE_LOG_LEVEL: "debug" };
  workers = [startWorker(url, telling), startWorker(url, telling)];
  webs = await Promise.all([1, 2].map(() => startServer({ env: { ...env, ...telling }, args: ["--no-worker"] })));
  await vi.waitFor(() => workers.map(({ output }) => expect(output()).toContain("is ready")), SOON);
});
afterAll(async () => {
  for (const { child } of workers) child.kill("SIGKILL");
  await Promise.all(webs.map((web) => web.stop()));
});

test("two web processes and two workers, started at once, migrate once and make one set of keys", async () => {
  const migrators = [...webs, ...workers].filter(({ output }) => output().includes('"migrating"'));
  expect(migrators).toHaveLength(1);
  expect(await runSql(url, "select role from keys order by id")).toEqual([{ role: "admin" }, { role: "reporter" }]);
});

test("a nightly job is scheduled once, and run once when both workers make up for a missed night", async () => {
  expect(await runSql(url, "select cron from pgboss.schedule where name = 'roll-window'")).toHaveLength(1);
  const runs = () => runSql(url, "select state, retry_count from pgboss.job where name = 'roll-window'");
  await expect.poll(runs, SOON).toEqual([{ state: "completed", retry_count: 0 }]);
});

test("runs sent to both count once, and are scored without anyone asking", async () => {
  const replies = await Promise.all(webs.map((web) => web.api("/executions", { json: batchOf("same", 500) })));
  expect(replies.map(({ body }) => body.accepted).sort()).toEqual([0, 500]);
  for (const web of webs)
    await expect.poll(async () => (await web.api("/skills/load/skill-0")).body.executionSampleSize, SOON).toBe(100);
});

test("ingest waits for its scores, and not for alerts", async () => {
  const holder = postgres(url, { max: 1 });
  onTestFinished(() => holder.end());
  await holder.begin(async (tx) => {
    await tx`lock table alerts`;
    const input = JSON.stringify({ id: "1", skill: "acme/unwatched", success: true });
    expect(await webs[0].cli(["ingest", "-"], { input })).toMatchObject({ code: 0 });
    const scored = await tx`select runs from scores join skills on id = skill_id where slug = 'acme/unwatched'`;
    expect([...scored]).toEqual([{ runs: 1 }]);
  });
});

test("an import and a policy change made on one are seen by the other", async () => {
  const [one, other] = webs;
  const outcome = async () =>
    (await other.api("/retrieve", { json: { task: "reconcile supplier invoices" } })).body.outcome;
  const withinSeconds = { timeout: 10_000 };
  expect(await outcome()).toBe("no_relevant_skill");
  const skill = catalogEntry("reconcile-invoices", 0.7, { description: "Reconcile supplier invoices." });
  await one.api("/skills?owner=acme", { json: { skills: [skill] } });
  await expect.poll(outcome, withinSeconds).toBe("ok");
  await one.api("/deployments/default", { method: "PUT", json: { minQuality: 0.9 } });
  await expect.poll(outcome, withinSeconds).toBe("low_quality_filtered");
});

test("they share one rate limit", async () => {
  const statuses = [];
  for (let i = 0; i < 8; i++) statuses.push((await webs[i % 2].api("/skills", { key: null })).status);
  expect(statuses).toEqual([200, 200, 200, 200, 200, 200, 429, 429]);
});

test("a server whose log nobody reads any more goes on serving", async () => {
  webs[1].child.stderr.destroy();
  for (let i = 0; i < 3; i++) expect((await webs[1].api("/skills")).status).toBe(200);
});

test("SIGTERM finishes the request in flight, takes no new one, and exits with 0", async () => {
  const [stopping, other] = webs;
  const upload = request(`${stopping.url}/api/v1/executions`, {
    method: "POST",
    headers: { authorization: `Bearer ${ADMIN_KEY}`, expect: "100-continue" },
  });
  await once(upload, "continue");
  const body = JSON.stringify(batchOf("in-flight"));
  upload.write(body.slice(0, 1000));
  const exits = [stopping, ...workers].map(({ child }) => child.kill("SIGTERM") && once(child, "exit"));
  await expect.poll(() => fetch(`${stopping.url}/api/health`).catch(() => "refused"), SOON).toBe("refused");
  const [response] = await once(upload.end(body.slice(1000)), "response");
  expect(JSON.parse(await text(response)).accepted).toBe(250);
  expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0, 0]);
  expect((await other.api("/executions", { body })).body.duplicates).toBe(250);
});
