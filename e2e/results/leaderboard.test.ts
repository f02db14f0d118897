import { writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { createDatabase } from "../support/postgres";
import { runCli, scratchFolder, startServer, type TestServer } from "../support/server";
import { KNOWN_RUNS } from "./known-runs";

const figures = ({ id, executionScore, executionSampleSize, ratingCount }) => ({
  id,
  executionScore,
  executionSampleSize,
  ratingCount,
});

describe.each(["embedded", "PostgreSQL"])("on %s", (database) => {
  let server: TestServer;
  let key: string;
  async function start() {
    const DATABASE_URL = database === "embedded" ? undefined : await createDatabase(inject("postgresUrl"));
    return startServer({
      env: { DATABASE_URL, SKILLGAUGE_ADMIN_KEY: undefined, SKILLGAUGE_MAX_REQUEST_RECORDS: "3000" },
    });
  }
  beforeAll(async () => {
    server = await start();
    key = /Admin key, shown only this once: (\S+)/.exec(server.output())[1];
  });
  afterAll(() => server.stop());

  for (const { name, isPresent, open } of KNOWN_RUNS)
    test.runIf(isPresent)(
      `${name} runs give the expected leaderboards, and the same file again adds nothing`,
      async () => {
        // Its own, since every run moves the P90.
        const own = await start();
        onTestFinished(() => own.stop());
        const { file, count, leaderboards } = open();
        const first = await own.cli(["ingest", file, "--json"]);
        const counts = { accepted: count, updated: 0, duplicates: 0, rejected: [] };
        expect([first.code, first.json()]).toEqual([0, { ...counts, upload: 1, ignoredFields: [], overlaps: [] }]);
        expect((await own.cli(["ingest", file, "--json"])).json()).toMatchObject({ accepted: 0, duplicates: count });
        for (const [asOf, expected] of Object.entries(leaderboards)) {
          const { body } = await own.api(`/skills?sort=results&asOf=${asOf}`, { key: null });
          expect({
            globalP90: body.globalP90,
            skills: body.skills.filter((skill) => skill.executionScore !== null).map(figures),
          }).toEqual(expected);
          expect((await own.cli(["top", "--as-of", asOf, "--json"])).json()).toEqual(body);
        }
      },
    );

  test("new runs show without anyone asking, and their receipt verifies offline", async () => {
    const body = gzipSync('{"skill":"a/=b","success":true,"totalTokens":9}\n{"skill":"a/=b","success":"?!"}');
    expect((await server.api("/executions", { key: null, body })).status).toBe(401);
    const sent = await server.api("/executions", { key, body, headers: { "content-encoding": "gzip" } });
    expect(sent).toMatchObject({
      status: 207,
      body: { accepted: 1, rejected: [{ index: 1, line: 2, field: "success" }] },
    });
    await expect
      .poll(async () => (await server.api("/skills/A/%3Db", { key })).body.executionScore, {
        timeout: 60_000,
        interval: 300,
      })
      .toBe(65);

    const receipt = (await server.api("/skills/a/%3Db/receipt", { key })).body;
    expect((await runCli(["verify", "-"], { input: JSON.stringify(receipt) })).code).toBe(0);
    expect((await runCli(["verify", "-"], { input: JSON.stringify({ ...receipt, executionScore: 66 }) })).code).toBe(1);
    expect((await runCli(["verify", "-"], { input: "{" })).code).toBe(2);
    expect((await server.api("/skills/a/%3Db/badge.svg", { key })).body).toContain("65, provisional");
  });

  test.runIf(database === "embedded")("a second process is refused the data folder", async () => {
    await expect(startServer({ dataDir: server.dataDir })).rejects.toThrow(
      /exited with 2[\s\S]*Another Skillgauge process/,
    );
  });

  test.runIf(database !== "embedded")(
    "the command names each refusal's line, and gives a file without ids the same ids again",
    async () => {
      const file = path.join(scratchFolder(), "runs.csv.gz");
      writeFileSync(
        file,
        gzipSync(
          `skill;success;at\n${"c/d;yes;03/04/2026\n".repeat(7000)}c/d;yes;\nc/d;yes;\nc/d;perhaps;\nc/d;no;25/04/2026\n`,
        ),
      );
      const first = await server.cli(["ingest", file]);
      expect(first).toMatchObject({
        code: 1,
        stdout: "7,003 accepted, 0 updated, 0 already known, 1 rejected\n",
        stderr: expect.stringContaining("runs.csv.gz:7004: success:"),
      });
      expect((await server.cli(["ingest", file, "--json"])).json()).toMatchObject({ accepted: 0, duplicates: 7003 });
      expect((await server.api("/skills/c/d/history?to=2026-04-03", { key })).body.days).toMatchObject([
        { day: "2026-04-03", executionSampleSize: 7000 },
      ]);
    },
  );

  test("a wrong call gets a problem that names the cause", async () => {
    for (const [route, status, detail] of [
      ["/skills?asOf=2026-02-30", 422, "asOf:"],
      ["/skills?limit=1001", 422, "1,000"],
      ["/skills?sort=best", 422, "results"],
      ["/skills/no/body", 404, "no/body"],
      ["/nothing", 404, "openapi.json"],
    ]) {
      expect((await server.api(route, { key })).body).toMatchObject({
        status,
        detail: expect.stringContaining(detail),
      });
    }
    expect((await server.api("/executions", { key, body: Buffer.alloc(33 << 20, " ") })).body).toMatchObject({
      status: 413,
      detail: expect.stringContaining("32 MiB"),
    });
    const { paths } = (await server.api("/openapi.json", { key })).body;
    expect(paths["/executions"].post.requestBody.content["application/json"].schema.oneOf[0].required).toEqual([
      "skill",
      "success",
    ]);
  });
});

test("every subcommand has help, and a wrong call exits 2", async () => {
  const names = [...(await runCli(["--help"])).stdout.split("Commands:")[1].matchAll(/^ {2}([\w-]+)/gm)].map(
    ([, name]) => name,
  );
  expect(names).toEqual(expect.arrayContaining(["serve", "worker", "ingest", "top", "verify"]));
  for (const name of names.filter((name) => name !== "help"))
    expect(await runCli([name, "--help"]), name).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`skillgauge ${name}`),
    });
  expect((await runCli(["top", "--nonsense"])).code).toBe(2);
});
