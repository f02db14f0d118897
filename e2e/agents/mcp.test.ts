import { beforeAll, expect, test } from "vitest";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { goodSkill, inFolder, writeFiles } from "@/lib/quality/testing/good-skill";
import { ADMIN_KEY, BIN, scratchFolder } from "../support/server";
import { agentServer, awayServer, overHttp, overStdio, scratchHome } from "./support";

const world = agentServer();
const [SKILL, TASK] = ["acme/invoice-summary", "summarise invoice totals by month from a CSV export"];
const STDIO = { command: process.execPath, args: [BIN, "mcp"] };
const http = async (key?: string, query = "", options = {}) =>
  overHttp(`${world.server.url}/api/mcp${query}`, key ?? (await world.newKey()), options);

beforeAll(async () => {
  const root = scratchFolder();
  writeFiles(root, inFolder("invoice-summary", goodSkill()));
  expect((await world.server.cli(["import", root, "--owner", "acme"])).code).toBe(0);
  const weak = catalogEntry("weak-pruner", 0.3, { description: "Prunes orchard apple trees in winter." });
  await world.server.api("/skills?owner=acme", { json: { skills: [weak] } });
  await world.server.api("/deployments/lenient", { method: "PUT", json: { minQuality: 0.1 } });
});

test.each([
  ["HTTP", () => http()],
  ["HTTP, newest protocol", () => http(undefined, "", { versionNegotiation: { mode: "auto" } })],
  ["stdio", () => overStdio(STDIO, { ...scratchHome(), SKILLGAUGE_DATA_DIR: world.server.dataDir })],
])("find, use, report and rate over %s", async (label, connect) => {
  const { client, call } = await connect();
  const before = (await world.skill(SKILL)).executionSampleSize;
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "find_skills",
    "use_skill",
    "report_execution",
    "rate_skill",
  ]);
  expect(await call("find_skills", { task: TASK })).toMatchObject({ outcome: "ok", skills: [{ id: SKILL }] });
  const { execution, version, text, files } = await call("use_skill", { skill: SKILL });
  expect(text).toContain("# Invoice summary");
  expect(await call("use_skill", { skill: SKILL, file: `./${files[0]}` })).toMatchObject({
    execution,
    text: goodSkill()[files[0]],
  });
  expect((await world.skill(SKILL)).executionSampleSize).toBe(before);
  for (const _ of ["once", "and again"])
    expect((await call("report_execution", { execution, success: true, totalTokens: 900 })).next).toContain(
      "rate_skill",
    );
  expect(await call("rate_skill", { execution, rating: 4, reason: `Helped over ${label}` })).toMatchObject({
    rating: 4,
  });
  await client.close();

  expect(await world.skill(SKILL)).toMatchObject({ executionSampleSize: before + 1, avgRating: 4, avgTokens: 900 });
  expect((await world.runsOf("invoice-summary")).at(-1)).toMatchObject({
    id: execution,
    source: "mcp",
    version,
    deployment: "default",
  });
  const page = await fetch(`${world.server.url}/skills/${SKILL}?source=mcp`, {
    headers: { authorization: `Bearer ${ADMIN_KEY}` },
  });
  expect(await page.text()).toContain(`Helped over ${label}`);
});

test("the gate holds: a bound key chooses the deployment, else the address", async () => {
  const { call } = await http();
  const found = await call("find_skills", { task: "prune orchard apple trees in winter" });
  expect(found).toMatchObject({ outcome: "low_quality_filtered", skills: [] });
  expect((await world.server.api("/deployments/default/gaps")).body.low_quality_filtered).toBe(1);
  const use = ["use_skill", { skill: "acme/weak-pruner" }] as const;
  expect(await call(...use)).toEqual(await call("use_skill", { skill: "acme/no-such-skill" }));
  expect(await world.runsOf("weak-pruner")).toEqual([]);
  expect((await (await http(undefined, "?deployment=lenient")).call(...use)).text).toContain("orchard");
  const bound = await http(await world.newKey({ deployment: "default" }), "?deployment=lenient");
  expect((await bound.call(...use)).error).toContain("serves no skill");
});

test("a natively loaded skill is reported by name, and mistakes are errors to act on", async () => {
  const [{ call }, other] = [await http(), await http()];
  const { execution } = await call("report_execution", { skill: "kit:native", success: false, skip: true });
  expect((await call("rate_skill", { execution, rating: 6 })).error).toContain("from 1 to 5");
  expect((await call("rate_skill", { execution })).error).toContain("skip: true");
  expect((await other.call("rate_skill", { execution, rating: 5 })).error).toContain("Only the key that logged");
  expect((await other.call("report_execution", { execution, success: true })).error).toContain("no run");
  expect((await call("report_execution", { execution, success: true })).error).toContain("conflicts");
  expect((await call("report_execution", { execution, skill: SKILL, success: false })).error).toContain(
    "is of kit/native",
  );
  expect((await call("report_execution", { success: true })).error).toContain("Give execution");
  expect(
    (await call("report_execution", { skill: "kit:native", success: true, rating: 3, skip: true })).error,
  ).toContain("either");
  expect((await call("use_skill", { skill: SKILL, file: "nope.md" })).error).toContain("scripts/summarise.py");
  expect(await world.runsOf("native")).toMatchObject([
    { source: "mcp", success: false, rating: null, rating_skipped: true },
  ]);
});

test("over stdio, a server that is away is a tool error", async () => {
  const away = await awayServer("drops");
  const { client, call } = await overStdio(STDIO, { ...scratchHome(), SKILLGAUGE_URL: away.url });
  expect((await call("find_skills", { task: TASK })).error).toContain("No Skillgauge answers");
  await client.close();
  away.close();
});
