import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { zipFiles } from "@/lib/catalog/zip-files";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import { type ScriptedModel, startScriptedModel } from "@/lib/model/testing/scripted-model";
import { goodSkill, inFolder, toFiles, writeFiles } from "@/lib/quality/testing/good-skill";
import { createDatabase } from "../support/postgres";
import { scratchFolder, startServer, type TestServer } from "../support/server";

const scratch = scratchFolder();
let server: TestServer;
let model: ScriptedModel;

beforeAll(async () => {
  model = await startScriptedModel(({ text }) => ({
    json: Object.fromEntries(
      DIMENSIONS.map((name) => [name, { rating: text.includes("Doubtful") ? 0.5 : 1, reason: "Read it." }]),
    ),
  }));
  const env = {
    DATABASE_URL: await createDatabase(inject("postgresUrl")),
    SKILLGAUGE_MAX_REQUEST_RECORDS: "50",
    ...model.env,
  };
  server = await startServer({ env });
}, 300_000);

afterAll(async () => {
  await server.stop();
  await model.close();
  rmSync(scratch, { recursive: true });
});

test("imports a git repository with its origin, joins runs by alias, and syncs", async () => {
  const root = path.join(scratch, "acme", "toolbox");
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@test.invalid", ...args], {
      cwd: root,
      encoding: "utf8",
    }).trim();
  writeFiles(root, {
    ...inFolder("skills/one", goodSkill({ name: "one" })),
    ...inFolder(".claude/skills/two", goodSkill({ name: "two" })),
    ".claude-plugin/plugin.json": '{"name": "kit"}',
    LICENSE: "MIT License",
  });
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "Add"],
  ])
    git(...args);
  await server.api("/executions", { json: { skill: "kit:one", success: true } });
  const sync = async () => (await server.cli(["import", `file://${root}`, "--sync", "--json"])).json();
  expect(await sync()).toMatchObject({ imported: 2, retired: [], warnings: [] });
  await server.api("/executions", { json: { skill: "kit:one", success: false } });
  await server.api("/aggregations", { method: "POST" });
  expect((await server.api("/skills/acme/one")).body).toMatchObject({
    executionSampleSize: 2,
    versions: [{ repository: `file://${root}`, path: "skills/one", commit: git("rev-parse", "HEAD"), licence: "MIT" }],
  });
  git("rm", "-rq", ".claude");
  git("commit", "-qm", "Remove");
  expect(await sync()).toMatchObject({ imported: 0, unchanged: 1, retired: ["acme/two"] });
});

test("a zip is rated when the route answers, a model's opinion follows, and the files come back", async () => {
  const body = zipFiles(
    toFiles({ ...inFolder("doubt", goodSkill({ name: "doubt", extra: "Doubtful." })), "blank/SKILL.md": "" }),
  );
  expect(await server.api("/skills?owner=zipped", { body })).toMatchObject({
    status: 207,
    body: { imported: 1, rejected: [{ skill: "zipped/blank" }] },
  });
  const newest = async () => (await server.api("/quality?skill=doubt")).body.versions[0];
  expect((await newest()).quality).not.toBeNull();
  await expect.poll(async () => (await newest()).quality.composite, { timeout: 40_000, interval: 500 }).toBe(0.5);
  expect((await server.cli(["rate", "doubt", "--min-quality", "0.6"])).code).toBe(1);
  const archive = await fetch(`${server.url}/api/v1/versions/${(await newest()).id}/archive`);
  expect(
    (await server.api("/skills?owner=zipped", { body: await archive.arrayBuffer().then(Buffer.from) })).body.unchanged,
  ).toBe(1);
});

test("the command splits a catalog that the route refuses as too large", async () => {
  const skills = Array.from({ length: 120 }, (_, n) => catalogEntry(`entry-${n}`, n === 77 ? 2 : 0.7));
  expect((await server.api("/skills", { json: { skills } })).status).toBe(413);
  writeFiles(scratch, { "catalog.json": JSON.stringify({ skills }) });
  const { code, json } = await server.cli(["import", path.join(scratch, "catalog.json"), "--json"], {
    env: { SKILLGAUGE_MAX_REQUEST_RECORDS: "50" },
  });
  expect([code, json()]).toMatchObject([1, { imported: 119, rejected: [{ path: "skills[77]" }] }]);
});
