import { writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { createDatabase } from "../support/postgres";
import { scratchFolder, startServer, type TestServer } from "../support/server";

let server: TestServer;
beforeAll(async () => {
  const env = { DATABASE_URL: await createDatabase(inject("postgresUrl")), SKILLGAUGE_MAX_REQUEST_RECORDS: "300" };
  server = await startServer({ env });
});
afterAll(() => server.stop());

function fileOf(name, content) {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}
const ingest = (...args) => server.cli(["ingest", ...args.map(String), "--json"]);
const sampleSize = async (skill) => (await server.api(`/skills/${skill}`)).body.executionSampleSize;

test("the command notices a file that the page sent, names the flag, replaces it and undoes that", async () => {
  const rows = (last) => [
    ["Skill", "Fine", "Tokens", "Note"],
    ...[1, 2, 3].map((n) => ["a/b", true, n, "x"]),
    ["a/b", last, 4],
  ];
  const { key } = (await server.api("/keys", { json: { name: "second", role: "curator" } })).body;
  const map = encodeURIComponent('{"Fine":"success"}');
  const first = await server.api(`/uploads?name=runs.csv&map=${map}`, { key, body: rows("eh").join("\n") });
  expect(first).toMatchObject({ status: 207, body: { accepted: 3, ignoredFields: ["Note"] } });
  expect((await server.api(`/uploads/${first.body.upload}/refused.csv`)).body).toContain("a/b,eh,4");

  const mended = fileOf("runs.xlsx", await writeWorkbook(rows(false)).toBuffer());
  const second = await ingest(mended, "--map", "Fine=success");
  expect(second.json()).toMatchObject({
    accepted: 1,
    ignoredFields: ["Note"],
    overlaps: [{ id: first.body.upload, rows: 3 }],
  });
  expect(second.stderr).toContain(`--replace ${first.body.upload}`);
  const { upload, accepted } = (await ingest(mended, "--replace", first.body.upload)).json();
  expect([accepted, await sampleSize("a/b")]).toEqual([4, 4]);
  expect((await ingest("--undo", upload, "--dry-run")).json()).toMatchObject({ removed: 4 });
  expect(await sampleSize("a/b")).toBe(4);
  expect((await ingest("--undo", upload)).code).toBe(0);
  expect(await sampleSize("a/b")).toBe(0);
  expect((await ingest("--undo", upload)).code).toBe(2);
});

test("a file of many parts is known again, mended, and withdrawn whole", async () => {
  const file = (last) =>
    fileOf(
      "many.csv",
      `skill,success,tokens\n${Array.from({ length: 650 }, (_, n) => `a/many,yes,${n}\n`).join("")}a/many,${last},1`,
    );
  const first = (await ingest(file("eh"))).json();
  const second = (await ingest(file("no"))).json();
  expect(second).toMatchObject({ accepted: 1, overlaps: [{ id: first.upload, rows: 650 }] });
  expect((await ingest("--undo", first.upload)).json()).toMatchObject({ removed: 0, kept: 650 });
  expect((await ingest("--undo", second.upload)).json()).toMatchObject({ removed: 651, kept: 0 });
});

test("a file that fails midway leaves a partial upload, which can be withdrawn", async () => {
  const packed = gzipSync(
    Array.from({ length: 6000 }, (_, n) => JSON.stringify({ id: `cut-${n}`, skill: "a/cut", success: true })).join(
      "\n",
    ),
  );
  const failed = await ingest(fileOf("cut.jsonl.gz", packed.subarray(0, packed.length - 200)));
  expect(failed).toMatchObject({ code: 2, stderr: expect.stringContaining("is partial") });
  const [upload] = (await server.api("/uploads")).body.uploads;
  expect(upload).toMatchObject({ name: "cut.jsonl.gz", state: "partial" });
  expect((await ingest("--undo", upload.id)).json().removed).toBe(upload.accepted);
});

test("live reports are no uploads, and are told which fields were ignored", async () => {
  const before = (await server.api("/uploads")).body.total;
  const reply = await server.api("/executions", { json: { skill: "a/live", success: true, "Run date": "2026-01-01" } });
  expect(reply.body).toMatchObject({ accepted: 1, ignoredFields: ["Run date"] });
  expect((await server.api("/uploads")).body.total).toBe(before);
});
