import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openPostgres } from "@/db/postgres";
import { formatDay, today } from "@/lib/common/days";
import { SORTS } from "@/lib/leaderboard/sorts";
import { isCostly } from "@/lib/server/costly-reads";
import { ALL_OPERATIONS } from "@/lib/server/operations";
import { fillInstance, importSkill, newTrials, seedInstance, succeed } from "../bench/large-instance";
import { generatedQuery } from "../bench/ranking-corpus";
import { createDatabase, runSql, startPostgres } from "../support/postgres";
import { startServer } from "../support/server";
import { UNLIMITED } from "./support/load";

const APP = path.resolve(import.meta.dirname, "../../app");
const SIZE = { skills: 12_000, runs: 150_000, runsOfOne: 100_000, trials: 20_000 };
/** Counted, not timed. Whatever reads or sends all skills, all trials or one skill's runs is past one of these. */
const MOST = { rows: 10_000, blocks: 2500, bytes: 3_000_000 };

/** Each route and page that needs no key on a public instance, as "METHOD /path/[parameter]". */
async function reachable() {
  const found = [];
  for (const file of readdirSync(APP, { recursive: true }).filter((name) => /(route\.ts|page\.tsx)$/.test(name))) {
    const route = `/${file}`.replace(/\/\([^)]+\)|\/(route\.ts|page\.tsx)$/g, "") || "/";
    const handlers = file.endsWith(".ts")
      ? await import(path.join(APP, file))
      : { GET: { access: /await viewer\("(\w+)"\)/.exec(readFileSync(path.join(APP, file), "utf8"))?.[1] } };
    for (const [method, { access }] of Object.entries(handlers))
      if (access === "read" || access === "open") found.push(`${method} ${route}`);
  }
  return found;
}

test("whatever a stranger can reach on a large instance is cheap, or takes its turn as a costly read", async () => {
  const cluster = await startPostgres({
    fsync: "off",
    autovacuum: "off",
    shared_preload_libraries: "pg_stat_statements",
  });
  onTestFinished(cluster.destroy);
  await runSql(cluster.url, "create extension pg_stat_statements");
  const url = await createDatabase(cluster.url);
  const slugs = await seedInstance(openPostgres(url), SIZE);
  const server = await startServer({ env: { ...UNLIMITED, DATABASE_URL: url }, args: ["--no-worker"] });
  onTestFinished(server.stop);
  const version = await importSkill(server, "quotes", "> a\n\n".repeat(500));
  await fillInstance(server, slugs, SIZE);
  await runSql(url, "vacuum analyze");

  const [skill, task] = [slugs[0], generatedQuery(1, SIZE.skills)];
  const values = {
    asOf: [formatDay(today() - 3)],
    from: [formatDay(today() - 100)],
    to: [formatDay(today())],
    model: ["model-1"],
    source: ["agent"],
    version: ["a".repeat(64)],
    against: ["b".repeat(64)],
    deployment: ["default"],
    skill: [skill],
    sort: SORTS,
    q: [task],
    minRuns: [10],
    blocked: [true],
    limit: [1000],
    offset: [4000],
    kind: ["copy"],
    rollout: [1],
    runs: ["assigned", "all"],
    groupBy: ["skill", "domain"],
    tab: ["quality", "evaluation", "versions", "files"],
    task: [task],
  };
  const pageQueries = {
    "/": ["asOf", "model", "source", "version", "sort", "q", "minRuns", "blocked", "offset"],
    "/skills/[owner]/[name]": ["asOf", "model", "source", "version", "tab"],
    "/compare": ["asOf", "model"],
    "/quality": ["asOf"],
    "/playground": ["task"],
  };
  const bodies = {
    "/api/v1/retrieve": { task },
    "/api/v1/monitor": { queries: [task] },
    "/api/v1/tools/[name]": { task },
    "/api/mcp": { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "find_skills", arguments: { task } } },
    "/api/v1/machines/keys": { code: "wrong" },
  };
  const refused = [
    "/api/[...unknown]",
    "/api/v1/quality",
    "/api/v1/skills/[owner]/[name]/comparison",
    "/api/v1/machines/keys",
    "/api/auth/callback/oidc",
    "/d/[address]/archives/[file]",
  ];
  const requests = (await reachable()).flatMap((name) => {
    const [method, route] = name.split(" ");
    const operation = ALL_OPERATIONS.find(
      (each) => `${each.method} /api/v1${each.path}` === name.replaceAll("[", "{").replaceAll("]", "}"),
    );
    const queries = (pageQueries[route] ?? Object.keys(operation?.query?.shape ?? {})).flatMap((parameter) => {
      expect.soft(values, `Give ${parameter} of ${name} a value to try.`).toHaveProperty(parameter);
      return (values[parameter] ?? []).map((value) => String(new URLSearchParams({ [parameter]: value })));
    });
    const address = route
      .replace("[owner]/[name]", skill)
      .replace("tools/[name]", "tools/find_skills")
      .replace(/^\/d\/\[\w+\]/, "/d/default")
      .replace("[id]", version)
      .replace("[file]", `${version}.zip`);
    const always = route === "/compare" ? `a=${skill}&b=${slugs[1]}&` : "";
    return ["", ...queries].map((query) => ({ method, route, address: `${address}?${always}${query}` }));
  });
  expect(requests.length).toBeGreaterThan(70);

  async function visit({ method, route, address }) {
    const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const response = await fetch(server.url + address, {
      method,
      headers,
      body: JSON.stringify(bodies[route]),
      redirect: "manual",
    });
    expect.soft(response.status, address).toBeLessThan(refused.includes(route) ? 500 : 400);
    return (await response.arrayBuffer()).byteLength;
  }
  for (const request of requests) await visit(request);
  // A cache that the next run or trial empties protects nobody.
  await succeed(server, "/executions", { json: { skill, success: true } });
  await succeed(server, "/trials", { json: newTrials(slugs, "new", 2) });
  await succeed(server, "/aggregations", { method: "POST" });

  const over = [];
  for (const request of requests) {
    await runSql(cluster.url, "select pg_stat_statements_reset()");
    const bytes = await visit(request);
    const [read] = await runSql(
      cluster.url,
      "select sum(rows)::int as rows, sum(shared_blks_hit + shared_blks_read)::int as blocks from pg_stat_statements",
    );
    const cost = { ...read, bytes };
    if (Object.keys(MOST).some((measure) => cost[measure] > MOST[measure])) over.push({ ...request, ...cost });
  }
  expect(over.map(({ route }) => route)).toEqual(
    expect.arrayContaining(["/api/v1/trials", "/api/v1/skills/[owner]/[name]/receipt"]),
  );
  expect(over.filter(({ method, address }) => !isCostly(method, address))).toEqual([]);
}, 600_000);
