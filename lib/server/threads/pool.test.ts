import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { threadPool } from "./pool";
import { TASKS } from "./tasks";
import runTask from "./thread";

function open(idleMs?: number) {
  const pool = threadPool({ filename: path.join(import.meta.dirname, "fixtures/thread.mjs"), idleMs });
  onTestFinished(pool.stop);
  return { ...pool, run: (name: string, seconds = 60) => pool.run({ name, seconds }, null) };
}
afterEach(() => vi.unstubAllEnvs());

test("a thread starts for the first task, and goes when there is no more", async () => {
  const pool = open(100);
  expect(pool.size()).toBe(0);
  expect(await pool.run("where")).toBeGreaterThan(0);
  expect(pool.size()).toBe(1);
  await expect.poll(pool.size, { timeout: 20_000 }).toBe(0);
  expect(await pool.run("where")).toBeGreaterThan(0);
});

test("a task is stopped at its time, and those queued behind it still get all of theirs", async () => {
  vi.stubEnv("SKILLGAUGE_MAX_THREADS", "1");
  const pool = open();
  const [endless, next] = await Promise.allSettled([pool.run("spin", 3), pool.run("where", 2.9)]);
  expect(endless.reason).toMatchObject({ kind: "too_large", message: expect.stringContaining("3 s") });
  expect(next.value).toBeGreaterThan(0);
});

test("a task is stopped at the limit on memory, which the refusal names", async () => {
  vi.stubEnv("SKILLGAUGE_MAX_THREAD_MIB", "32");
  const pool = open();
  await expect(pool.run("hoard")).rejects.toThrow("32 MiB (SKILLGAUGE_MAX_THREAD_MIB)");
  expect(await pool.run("where")).toBeGreaterThan(0);
});

test("a user's error keeps its kind on the way back", async () => {
  const empty = { folder: "a", files: [{ path: "SKILL.md", bytes: new Uint8Array() }] };
  expect(await runTask({ name: "rate", input: empty })).toMatchObject({
    kind: "invalid",
    message: "SKILL.md is empty.",
  });
  await expect(open().run("refuse")).rejects.toMatchObject({ kind: "invalid", extra: { field: "name" } });
});

test("every task in the source is listed, under its own name", async () => {
  const root = path.resolve(import.meta.dirname, "../../..");
  const made = ["lib", "db", "app", "components"]
    .flatMap((folder) => readdirSync(path.join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .flatMap((file) => [...readFileSync(path.join(root, file), "utf8").matchAll(/offThread\(\s*\{ name: "([\w-]+)"/g)]);
  expect(made.map(([, name]) => name).sort()).toEqual(Object.keys(TASKS).sort());
  for (const [name, load] of Object.entries(TASKS)) expect((await load()).task.name).toBe(name);
});
