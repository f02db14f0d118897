import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { codexExec } from "@/lib/runs/transcripts/testing/sessions";
import { BIN, isolatedEnv, runCli, scratchFolder } from "../support/server";
import { agentServer, awayServer, scratchHome } from "./support";

const world = agentServer();
const run = (args: string[], input?: string) =>
  world.server.cli(["run", "--skill", ...args], { input, env: scratchHome() });

test("input, output and the exit code pass through, and a known stream gives tokens", async () => {
  const stream = `${codexExec("other")}${"filler\n".repeat(50_000)}`;
  const result = await run(["piped", "--", "sh", "-c", "cat; echo warning >&2; exit 7", "--json"], stream);
  expect([result.code, result.stdout === stream, result.stderr]).toEqual([7, true, "warning\n"]);
  expect(await world.runsOf("piped")).toMatchObject([
    { source: "cli", success: false, verified: null, input_tokens: 5000, output_tokens: 300, agent: "codex" },
  ]);
  const plain = "not a stream\n".repeat(50_000);
  expect((await run(["plain", "--", "cat"], plain)).stdout === plain).toBe(true);
  expect(await world.runsOf("plain")).toMatchObject([
    { success: true, input_tokens: null, duration_ms: expect.any(Number) },
  ]);
});

test("a check decides success; one that cannot run decides nothing; a missing program is no run", async () => {
  const [failed, passed, unknown, missing] = await Promise.all([
    run(["check-fails", "--check", "echo checking; false", "--", "true"]),
    run(["check-passes", "--check", "true", "--", "false"]),
    run(["check-broken", "--check", "./no-such-check", "--", "true"]),
    run(["never-ran", "--", "./no-such-program"]),
  ]);
  expect([failed.code, failed.stdout, passed.code, unknown.code, missing.code]).toEqual([0, "", 1, 0, 127]);
  expect(await world.runsOf("check-fails")).toMatchObject([{ success: false, verified: true }]);
  expect(await world.runsOf("check-passes")).toMatchObject([{ success: true, verified: true }]);
  expect(await world.runsOf("check-broken")).toMatchObject([{ success: null, verified: null }]);
  expect(await world.runsOf("never-ran")).toEqual([]);
});

test.each([
  ["SIGTERM", false],
  ["SIGINT", null],
] as const)("%s reaches the command, and ends this one the same way", async (signal, success) => {
  const env = isolatedEnv({ ...scratchHome(), SKILLGAUGE_DATA_DIR: world.server.dataDir });
  const child = spawn(
    process.execPath,
    [BIN, "run", "--skill", signal, "--", "sh", "-c", "echo ready; exec sleep 30"],
    { env },
  );
  await once(child.stdout, "data");
  child.kill(signal);
  expect(await once(child, "close")).toEqual([null, signal]);
  expect(await world.runsOf(signal)).toMatchObject([{ success }]);
});

test("with the server away the record waits, and goes with the next call", async () => {
  const away = await awayServer("drops");
  const env = { ...scratchHome(), SKILLGAUGE_DATA_DIR: scratchFolder(), SKILLGAUGE_KEY: await world.newKey() };
  const args = ["run", "--skill", "waited", "--", "true"];
  expect(await runCli(args, { env: { ...env, SKILLGAUGE_URL: away.url } })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("waits on disk"),
  });
  away.close();
  await runCli(args, { env: { ...env, SKILLGAUGE_URL: world.server.url } });
  expect(await world.runsOf("waited")).toHaveLength(2);
});
