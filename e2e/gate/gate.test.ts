import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { goodSkill } from "@/lib/quality/testing/good-skill";
import { createDatabase } from "../support/postgres";
import { runCli, scratchFolder, startServer, type TestServer } from "../support/server";
import { hasSharedData, sharedData } from "../support/shared-data";

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { DATABASE_URL: await createDatabase(inject("postgresUrl")) } });
});
afterAll(() => server.stop());

/** The installer also calls GitHub; this refuses any address but loopback before a socket opens. */
const LOOPBACK_ONLY = `data:text/javascript,const real = fetch; globalThis.fetch = async (url, init) => {
  if (new URL(url.url || url).hostname !== "127.0.0.1") throw new Error("offline"); return real(url, init) };`;

async function install(url: string) {
  const home = scratchFolder();
  const installer = path.resolve(import.meta.dirname, "../../node_modules/skills/bin/cli.mjs");
  const env = { PATH: process.env.PATH, HOME: home, DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" };
  const args = ["--import", LOOPBACK_ONLY, installer, "add", url, "--yes", "--copy", "--agent", "codex"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: home, env }).catch((error) => error);
  if (stdout.includes("No skills found")) return {};
  const folder = path.join(home, ".agents/skills");
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name, "SKILL.md"), "utf8")]),
  );
}

async function importFolders(skills: Parameters<typeof goodSkill>[0][]) {
  const root = scratchFolder();
  for (const skill of skills) {
    for (const [file, content] of Object.entries(goodSkill(skill))) {
      mkdirSync(path.dirname(path.join(root, skill.name, file)), { recursive: true });
      writeFileSync(path.join(root, skill.name, file), content);
    }
  }
  expect((await server.cli(["import", root, "--owner", "acme"])).code).toBe(0);
}

test("the real installer gets what a feed admits and no other, and the skill page's command gets its version", async () => {
  await importFolders([{ name: "first" }, { name: "second" }, { name: "poor", body: "Add up the invoices by month." }]);
  await server.api("/deployments/team", { method: "PUT", json: { minQuality: 0.95 } });
  expect(await install(`${server.url}/d/team`)).toEqual({});
  expect((await server.api("/deployments/team/approvals", { json: { skills: "all" } })).body).toEqual({ approved: 2 });
  const page = await (await fetch(`${server.url}/skills/acme/first`)).text();
  const [, pinned] = /npx skills add (http[^<\s"\\]+)/.exec(page);
  await importFolders([{ name: "first", extra: "A later version." }]);
  const text = (name) => goodSkill({ name })["SKILL.md"];
  expect(await install(`${server.url}/d/team`)).toEqual({ first: text("first"), second: text("second") });
  expect(await install(pinned)).toEqual({ first: text("first") });
});

test("a wrong call exits 2 with its cause", async () => {
  expect(await server.cli(["retrieve", "x", "--min-quality", "60"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean 0.6?"),
  });
  expect(await server.cli(["monitor", "-", "--deployment", "nowhere"], { input: "x" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no deployment "nowhere"'),
  });
});

describe.skipIf(!hasSharedData)("the public sample catalog", () => {
  test("gives the figures that its notes list, from the server and offline alike", async () => {
    const file = sharedData("catalog.json");
    const own = await startServer({ env: { DATABASE_URL: await createDatabase(inject("postgresUrl")) } });
    try {
      await own.api("/skills", { json: JSON.parse(readFileSync(file, "utf8")) });
      const expected = [
        ...readFileSync(sharedData("README.md"), "utf8").matchAll(/^\| ([a-z][^|`]+) \| `([\w-]+)` \|$/gm),
      ];
      expect(expected).toHaveLength(8);
      for (const [, task, answer] of expected) {
        const { body } = await own.api("/retrieve", { json: { task } });
        expect(body.outcome === "ok" ? body.skills[0].id.split("/")[1] : body.outcome).toBe(answer);
      }
      const input = expected.map(([, task]) => task).join("\n");
      const both = async (...args) => {
        const [online, offline] = await Promise.all([
          own.cli([...args, "--json"], { input }),
          runCli([...args, "--json", "--catalog", file], { input }),
        ]);
        expect({ ...offline.json(), deployment: null }).toEqual({ ...online.json(), deployment: null });
        return offline.json();
      };
      expect(await both("monitor", "-")).toMatchObject({ ok: 5, low_quality_filtered: 2, no_relevant_skill: 1 });
      expect((await both("retrieve", "read-only sql query")).skills[0].quality).toBe(0.843);
      const { passed, thresholds } = await both("benchmark");
      expect([passed, ...[4, 6, 8].map((at) => thresholds[at].admitted)]).toEqual([true, 10, 9, 6]);
    } finally {
      await own.stop();
    }
  });

  test("of 882 skills, retrieval finds the right one and turns strangers away", async () => {
    const own = await startServer({ env: { DATABASE_URL: await createDatabase(inject("postgresUrl")) } });
    try {
      await own.cli(["import", sharedData("skills")]);
      const share = async (file, isRight) => {
        const lines = readFileSync(sharedData("retrieval", file), "utf8").trim().split("\n");
        let right = 0;
        for (const line of lines) {
          const { query, relevant } = file.endsWith(".jsonl") ? JSON.parse(line) : { query: line };
          if (isRight((await own.api("/retrieve", { json: { task: query, minQuality: 0 } })).body, relevant)) right++;
        }
        return right / lines.length;
      };
      const hits = ({ skills }, relevant) => skills.some(({ id }) => relevant.includes(id));
      const figures = [
        await share("tasks.jsonl", hits),
        await share("requests.jsonl", hits),
        await share("off-topic.txt", ({ outcome }) => outcome === "no_relevant_skill"),
      ];
      console.info("hit@3 on tasks and requests, and off-topic turned away:", figures);
      for (const [at, least] of [0.9, 0.82, 0.85].entries()) expect(figures[at]).toBeGreaterThanOrEqual(least);
    } finally {
      await own.stop();
    }
  });
});
