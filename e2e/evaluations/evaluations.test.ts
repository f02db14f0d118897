import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import postgres from "postgres";
import { expect, inject, onTestFinished, test } from "vitest";
import { IMPROVING, MISSING_INSTRUCTION } from "@/lib/evaluations/testing/improving";
import { scratch, scripted } from "@/lib/evaluations/testing/local";
import { SKILL_FILES, turnOf } from "@/lib/evaluations/testing/script";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import { createDatabase } from "../support/postgres";
import { runCli, startServer } from "../support/server";

function skillFolder() {
  const folder = path.join(scratch(), "house-notes");
  writeFiles(folder, SKILL_FILES);
  return folder;
}

test("a path needs no server, and --min-delta makes it a check", async () => {
  const [cwd, { env, requests }] = [skillFolder(), await scripted()];
  const evaluate = (...flags: string[]) =>
    runCli(["eval", ".", "--tasks", "3", "--judge", "judge", ...flags], { cwd, env });
  const passed = await evaluate("--min-delta", "37.5", "--json");
  expect([passed.code, passed.json().skills[0].delta]).toEqual([0, 37.5]);
  const paid = requests.length;
  const failed = await evaluate("--min-delta", "40");
  expect([failed.code, requests.length]).toEqual([1, paid]);
  expect(failed.stdout).toContain("RUBRIC is dated");
  expect(await evaluate("--check")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("judge: The model judge answered 400"),
  });
  expect(await evaluate("--repeats", "0")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--repeats must be"),
  });
  expect(await runCli(["eval", cwd])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("SKILLGAUGE_MODEL_URL"),
  });
});

test("improve changes a path only with --apply, and exits 1 when nothing is proven", async () => {
  const [cwd, { env, requests }] = [skillFolder(), await scripted(IMPROVING)];
  const improve = (...flags: string[]) => runCli(["improve", ".", "--tasks", "5", ...flags], { cwd, env });
  const isEdited = () => readFileSync(path.join(cwd, "SKILL.md"), "utf8").includes(MISSING_INSTRUCTION);
  const first = await improve();
  expect([first.code, isEdited()]).toEqual([0, false]);
  expect(first.stdout).toContain("Proven: +37.5 points");
  const paid = requests.length;
  const patch = path.join(cwd, "skillgauge-eval/instructions/house-notes/SKILL.md.patch");
  expect(first.stderr).toContain(`git -C ${cwd} apply ${patch}`);
  execFileSync("git", ["-C", cwd, "apply", "--check", patch]);
  writeFiles(cwd, { "SKILL.md": `${SKILL_FILES["SKILL.md"]}Be kind.\n` });
  expect(await improve("--apply")).toMatchObject({ code: 2, stderr: expect.stringContaining("is no longer what") });
  writeFiles(cwd, SKILL_FILES);
  expect([(await improve("--apply")).code, isEdited(), requests.length]).toEqual([0, true, paid]);
  expect(await improve("--apply")).toMatchObject({ code: 1, stdout: expect.stringContaining("Nothing was proven.") });
});

test("a trigger test on a server refuses --out, which it would not fill", async () => {
  const refused = await runCli(["eval", "triggers", "--deployment", "default", "--out", "runs"]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--out needs a path") });
});

test("on a server, a worker killed mid-trial loses only that attempt", async () => {
  let isStuck = true;
  const { asked, env: modelEnv } = await scripted({
    solve: (request) =>
      isStuck && request.text.includes("note 3") && turnOf(request) === 0 ? { hang: true } : undefined,
  });
  const env = { ...modelEnv, DATABASE_URL: await createDatabase(inject("postgresUrl")) };
  const first = await startServer({ env });
  onTestFinished(() => first.stop());
  await first.cli(["import", skillFolder(), "--owner", "acme"]);
  const started = await first.api("/evaluations", { json: { skill: "house-notes", tasks: 3, concurrency: 1 } });
  expect(started).toMatchObject({ status: 202, body: { id: 1, estimate: { solves: 6 } } });
  await expect.poll(() => asked("solve").length, { timeout: 30_000 }).toBe(13);
  await first.kill("SIGKILL");
  isStuck = false;
  // Spares the test the wait for the lease, and for the next minute's sweep.
  const database = postgres(env.DATABASE_URL);
  await database`update evaluations set heartbeat_at = now() - interval '1 minute'`;
  await database`delete from pgboss.job where name = 'sweep-evaluations'`;
  await database.end();

  const second = await startServer({ env });
  onTestFinished(() => second.stop());
  const shown = await second.cli(["eval", "show", "1", "--json"]);
  expect([shown.code, shown.json().skills[0].delta, asked("solve").length]).toEqual([0, 37.5, 19]);
  await second.api("/aggregations", { method: "POST" });
  expect((await second.api("/skills/acme/house-notes")).body).toMatchObject({ delta: 37.5, executionSampleSize: 3 });

  const stopped = await second.cli(["eval", "acme/house-notes", "--max-tokens", "100"]);
  expect(stopped).toMatchObject({ code: 2, stderr: expect.stringContaining("Stopped at the budget") });
  expect((await second.cli(["eval", "resume", "2", "--max-tokens", "1m", "--min-delta", "30"])).code).toBe(0);
  expect(asked("task")).toHaveLength(3);
}, 120_000);
