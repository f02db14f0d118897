import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { evaluation } from "@/lib/trials/testing/trials";
import { createDatabase } from "../support/postgres";
import { runCli, scratchFolder, startServer, type TestServer } from "../support/server";
import { hasSharedData, sharedData } from "../support/shared-data";

const start = async () => startServer({ env: { DATABASE_URL: await createDatabase(inject("postgresUrl")) } });
const readJson = (...parts) => JSON.parse(readFileSync(sharedData(...parts), "utf8"));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

let server: TestServer;
beforeAll(async () => {
  server = await start();
});
afterAll(() => server.stop());

describe.skipIf(!hasSharedData)("public data", () => {
  test("published trials give the expected delta for each model", async () => {
    const sent = await server.api("/trials", { body: readFileSync(sharedData("runs/trials.jsonl")) });
    expect([sent.status, sent.body.accepted]).toEqual([200, 1264]);
    const expected = readJson("runs/expected.json").deltasByModel;
    const { groups } = (await server.api("/deltas?groupBy=model")).body;
    const page = (await (await fetch(`${server.url}/models`)).text()).replaceAll("−", "-");
    expect(groups).toHaveLength(expected.length);
    for (const { agent, model, tasks, ...figures } of expected) {
      const group = groups.find((each) => each.agent === agent && each.model === model);
      const row = page.split("<tr").find((each) => each.includes(`>${model}<`));
      expect(group.tasks).toBe(tasks);
      for (const [name, value] of Object.entries<number>(figures)) {
        expect(Math.abs(group[name] - value)).toBeLessThanOrEqual(0.01);
        expect(row).toContain(value.toFixed(2));
      }
    }
  });

  test("other tools' files import to the deltas that their counts give, once", async () => {
    const folders = ["skill-creator", "claude-plugin-eval"].map((name) => sharedData("formats", name));
    const first = await server.cli(["eval", "import", ...folders, "--json"]);
    expect([first.code, first.json().tasks.accepted]).toEqual([1, 30]);
    expect(first.json().rejected).toMatchObject([{ file: expect.stringContaining("summary-only.json") }]);
    expect((await server.cli(["eval", "import", ...folders, "--json"])).json()).toMatchObject({
      accepted: 0,
      updated: 0,
      duplicates: first.json().accepted,
      tasks: { duplicates: 30 },
    });

    const benchmark = (name) => readJson("formats/skill-creator", name, "benchmark.json");
    const difference = (runs, rateOf) => {
      const side = (name) => mean(runs.filter((run) => run.configuration === name).map(rateOf));
      return 100 * (side("with_skill") - side("without_skill"));
    };
    const expected = { "probe-plugin": 100 };
    for (const { metadata, runs } of ["gke", "fetcher-cosec-auth", "fetcher-openai-client"].map(benchmark)) {
      expected[metadata.skill_name] = difference(runs, ({ result }) => result.passed / result.total);
    }
    const suites = benchmark("compliance").runs;
    for (const { skill_key } of suites) {
      expected[skill_key] = difference(
        suites.filter((suite) => suite.skill_key === skill_key),
        (suite) => suite.pass_rate,
      );
    }
    expected["ios-logging"] = mean(benchmark("ios-logging").per_eval.map((each) => each.delta));
    for (const [skill, delta] of Object.entries(expected)) {
      const [group] = (await server.api(`/deltas?skill=${skill}`)).body.groups;
      // Published rates are rounded to two places.
      expect(Math.abs(group.delta - delta), skill).toBeLessThan(0.1);
    }
  });

  test("Tessl scenarios import as tasks whose weights add up as published", async () => {
    const result = await server.cli(["eval", "import", sharedData("formats/tessl"), "--skill", "acme/scenarios"]);
    expect(result.code).toBe(0);
    const tasks = (await server.api("/tasks?skill=acme/scenarios")).body.trim().split("\n").map(JSON.parse);
    expect(tasks).toHaveLength(3);
    for (const { task, criteria } of tasks) {
      const published = readJson("formats/tessl", task, "criteria.json");
      const weights = (published.checklist ?? published.criteria).map((each) => each.max_score ?? each.weight);
      expect(criteria.map((each) => each.weight)).toEqual(weights);
    }
  });
});

test("a batch answers 207 with the place and cause of what it refused", async () => {
  const body = "task,skills,condition,reward\na,acme/csv,with_skill,0.85\na,acme/csv,without_skill,85\n";
  const reply = await server.api("/trials", { body, headers: { "content-type": "text/csv" } });
  expect([reply.status, reply.body.accepted]).toEqual([207, 1]);
  expect(reply.body.rejected).toMatchObject([{ index: 1, line: 3, field: "reward" }]);
  expect((await server.api("/trials", { body, key: null })).status).toBe(401);
});

test("an export imports elsewhere to the same figures, and here to nothing new", async () => {
  await server.api("/trials", { json: evaluation(90, { criteria: [{ name: "Sorted", passed: true }], judge: "j" }) });
  await server.api("/tasks", { json: { task: "0", skills: ["acme/tidy"], prompt: "Tidy it." } });
  const folder = path.join(scratchFolder(), "data-set");
  const written = (await server.cli(["eval", "export", folder, "--json"])).json();
  expect((await server.cli(["eval", "import", folder, "--json"])).json()).toMatchObject({
    duplicates: written.trials,
    tasks: { duplicates: written.tasks },
  });
  const other = await start();
  try {
    expect((await other.cli(["eval", "import", folder])).code).toBe(0);
    const [here, there] = await Promise.all([server, other].map((each) => each.api("/deltas?groupBy=skill")));
    expect(there.body).toEqual(here.body);
  } finally {
    await other.stop();
  }
  const offline = await runCli(["eval", "import", folder, "--dry-run", "--json"]);
  expect(offline.json().groups.find((group) => group.skill === "acme/tidy").delta).toBe(50);
});
