import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { afterAll, afterEach, beforeAll, expect, inject, test } from "vitest";
import { zipFiles } from "@/lib/catalog/zip-files";
import { goodSkill, inFolder, toFiles } from "@/lib/quality/testing/good-skill";
import { callAction } from "../support/actions";
import { createDatabase, runSql } from "../support/postgres";
import { type ApiCall, startServer, type TestServer } from "../support/server";

const MIB = 1024 * 1024;
const HEAP_MIB = 384;
const RESIDENT_MIB = 1024;

let server: TestServer;
let url: string;

beforeAll(async () => {
  url = await createDatabase(inject("postgresUrl"));
  server = await startServer({ env: { DATABASE_URL: url, NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` } });
});
afterAll(() => server.stop());

/** The heap is capped outright. Buffers lie outside it, so the process's peak is checked too. */
afterEach(async () => {
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
  const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[1];
  expect(peak / 1024).toBeLessThan(RESIDENT_MIB);
});

async function expectRefused(route: string, call: ApiCall, naming: string | RegExp) {
  const { status, body } = await server.api(route, call);
  expect([413, 422], JSON.stringify(body).slice(0, 300)).toContain(status);
  expect(JSON.stringify(body)).toMatch(naming);
}

const ROUTES = [
  "/executions",
  "/trials",
  "/tasks",
  "/skills?owner=a",
  "/evaluations/import",
  "/retrieve",
  "/deployments/default/batteries",
];
const skillOf = (options) => ({ body: zipFiles(toFiles(inFolder("invoice-summary", goodSkill(options)))) });

test.each(ROUTES)("%s refuses a body over 32 MiB, and 2 GiB packed into 2 MiB", async (route) => {
  const bomb = Buffer.concat(Array(2048).fill(gzipSync(Buffer.alloc(MIB, " "))));
  for (const body of [Buffer.alloc(32 * MIB + 1, " "), bomb]) await expectRefused(route, { body }, "MAX_REQUEST_BYTES");
});

test.each(ROUTES)("%s refuses JSON that is nothing but nesting", (route) =>
  expectRefused(route, { body: "[".repeat(4 * MIB) }, /MAX_(NESTING|TASK_CHARS)/),
);

test.each(ROUTES)("%s refuses ten million empty records", (route) =>
  expectRefused(route, { body: `[${"{},".repeat(10_000_000)}{}]` }, /SKILLGAUGE_MAX_/),
);

test.each([
  ["/executions", () => `{"executions":[${"{},".repeat(10_000_000)}{}]}`],
  ["/executions", () => `skill,success\n${"a,1\n".repeat(8_000_000)}`],
  ["/executions", () => `skill,success\n${",".repeat(30 * MIB)}`],
  ["/executions", () => `{"executions":[${"{},".padEnd(16).repeat(2_000_000)}{}]}`],
  ["/retrieve", () => `{"task":"a","candidates":[${"{},".repeat(99_000)}{}]}`],
  ["/evaluations/import", () => "{}\n".repeat(10_000_000)],
  ["/deployments/default/batteries", () => "a\n".repeat(16_000_000)],
])("%s refuses millions of tiny parts (%#)", (route, body) => expectRefused(route, { body: body() }, /./));

test.each([
  ["application/json", () => `{"resourceLogs":[${"{},".repeat(10_000_000)}{}]}`],
  ["application/x-protobuf", () => Buffer.alloc(30 * MIB, "0a00", "hex")],
])("OTLP as %s refuses millions of empty messages", (type, body) =>
  expectRefused("/../otlp/v1/logs", { body: body(), headers: { "content-type": type } }, "MAX_REQUEST_RECORDS"),
);

test("50,000 records in 32 MiB are taken, and one more is not", async () => {
  const line = (i: number) =>
    `${JSON.stringify({ id: `r${i}`, skill: "a/b", success: true, rating: 3, reason: "x".repeat(590) })}\n`;
  const body = Array.from({ length: 50_000 }, (_, i) => line(i)).join("");
  await expectRefused("/executions", { body: body + line(-1) }, "MAX_REQUEST_RECORDS");
  expect((await server.api("/executions", { body: body.padEnd(32 * MIB) })).body).toMatchObject({ accepted: 50_000 });
});

test("a skill may have 2,000 files and 25 MiB, and its YAML 32 levels", async () => {
  const files = (count: number) =>
    Object.fromEntries(Array.from({ length: count - 2 }, (_, i) => [`data/${i}.txt`, "x"]));
  const padded = (size: number) => ({ files: { "data.bin": Buffer.alloc(size) } });
  for (const within of [{ files: files(2000) }, padded(25 * MIB - 2000)])
    expect((await server.api("/skills?owner=a", skillOf(within))).body.imported).toBe(1);
  await expectRefused("/skills?owner=a", skillOf({ files: files(2001) }), "MAX_SKILL_FILES");
  await expectRefused("/skills?owner=a", skillOf(padded(25 * MIB)), "MAX_SKILL_BYTES");
  await expectRefused(
    "/skills?owner=a",
    skillOf({ head: `metadata: ${"[".repeat(40)}${"]".repeat(40)}` }),
    "MAX_NESTING",
  );
});

test("a task may have 20,000 characters, and a reason 1,000", async () => {
  const rating = (length: number) => ({ json: { execution: "rated", rating: 4, reason: "x".repeat(length) } });
  expect((await server.api("/retrieve", { json: { task: "x".repeat(20_000) } })).status).toBe(200);
  await expectRefused("/retrieve", { json: { task: "x".repeat(20_001) } }, "MAX_TASK_CHARS");
  await server.api("/executions", { json: { id: "rated", skill: "a/b", success: true } });
  expect((await server.api("/ratings", rating(1000))).status).toBe(200);
  await expectRefused("/ratings", rating(1001), "MAX_REASON_CHARS");
});

test.each([
  ["keyRate", 6000, () => server.api("/deployments")],
  ["addressRate", 600, () => server.api("/deployments", { key: null })],
  ["failedSignIns", 10, () => callAction(server.url, "signInAction", { email: "a@example.com", password: "wrong" })],
])("the limit %s is %i a minute", async (name, most, call) => {
  await runSql(url, "delete from rate_limits");
  await call();
  // Counts all but one of the rest, which would take long to send.
  await runSql(url, `update rate_limits set points = ${most - 1} where key like '${name}:%'`);
  expect((await call()).status).not.toBe(429);
  expect((await call()).status).toBe(429);
});
