import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { importGood } from "@/lib/catalog/testing/catalog";
import { retrieve } from "@/lib/gate/retrieval/retrieve";
import { listDeltas } from "@/lib/trials/figures/list-deltas";
import type { Overrides } from "../testing/script";
import { serverSetup } from "../testing/server";
import { cancelEvaluation, resumeEvaluation } from "./control";
import { setQuota } from "./quota";
import { databaseStore } from "./records";
import { getEvaluation, listEvaluations } from "./report";
import { acceptSuite, keepTasksOf } from "./review-suite";
import { saveSuite, waitingSuites } from "./suites";

const t = testDatabase();
const SKILL = "acme/house-notes";

const setup = (overrides?: Overrides) => serverSetup(t.db, overrides);

const deltas = async () =>
  (await listDeltas(t.db, SYSTEM, { skill: SKILL })).groups.map(({ tasks, delta }) => [tasks, delta]);
const runs = () => rows(t.db, sql`select source, success from executions`);

test("a curator's evaluation files trials and sandbox runs; an untrusted author's count for nothing", async () => {
  const { start, work, curator } = await setup();
  const author = await testActor(t.db, "author", { owners: ["acme"] });
  expect((await work(await start(author))).cautions).toContainEqual(expect.stringContaining("No curator has trusted"));
  expect(await deltas()).toEqual([]);
  expect((await work(await start(curator, { secondJudge: "lenient" }))).status).toBe("done");
  expect(await deltas()).toEqual(
    expect.arrayContaining([
      [1, 37.5],
      [1, 0],
    ]),
  );
  expect(await runs()).toEqual(Array(2).fill({ source: "sandbox", success: true }));
});

test("privileges are an admin's, and authors keep to their namespace and its quota", async () => {
  const { start, plan, curator } = await setup();
  const [author, secondKey, stranger] = [
    await testActor(t.db, "author", { owners: ["acme"] }),
    await testActor(t.db, "author", { owners: ["acme"] }),
    await testActor(t.db, "author", { owners: ["other"] }),
  ];
  const privileges = [
    { allowNetwork: true },
    { passEnv: ["A"] },
    { command: "true" },
    { judge: "codex" },
    { noSandbox: true },
    { mounts: ["/srv"] },
  ];
  for (const asked of privileges) await expect(plan(curator, asked)).rejects.toThrow(/Only an admin/);
  await expect(plan(stranger)).rejects.toMatchObject({ kind: "forbidden" });
  await setQuota(t.db, SYSTEM, { perDay: 1, maxTokens: 5000 });
  await expect(plan(author, { maxTokens: 5001 })).rejects.toThrow(/5,000 tokens at most/);
  const id = await start(author);
  expect((await getEvaluation(t.db, author, id)).settings.maxTokens).toBe(5000);
  await expect(start(secondKey)).rejects.toMatchObject({ kind: "rate_limited" });
  await expect(getEvaluation(t.db, stranger, id)).rejects.toMatchObject({ kind: "not_found" });
  expect([
    await listEvaluations(t.db, stranger, {}),
    await listEvaluations(t.db, author, { skill: SKILL }),
  ]).toMatchObject([[], [{ id }]]);
  const admins = await start(await testActor(t.db), { allowNetwork: true });
  await expect(cancelEvaluation(t.db, author, admins)).rejects.toMatchObject({ kind: "forbidden" });
  await cancelEvaluation(t.db, curator, admins);
  await expect(resumeEvaluation(t.db, curator, admins, {})).rejects.toThrow(/Only an admin/);
});

test("an author's edit holds back even a curator's trials until it is accepted", async () => {
  const { start, work, curator, asked } = await setup();
  const author = await testActor(t.db, "author", { owners: ["acme"] });
  const kept = await keepTasksOf(t.db, author, (await work(await start(author))).id, SKILL);
  expect(kept.acceptedBy).not.toBeNull();
  const edit = await saveSuite(t.db, author, SKILL, {
    tasks: kept.tasks.map((task) => ({ ...task, prompt: "Write a short note." })),
  });
  expect(await waitingSuites(t.db, curator)).toMatchObject([{ slug: SKILL }]);
  expect((await work(await start(curator))).skills).toMatchObject([{ held: true, figures: { delta: 37.5 } }]);
  expect([asked("task").length, await deltas()]).toEqual([1, []]);
  await expect(acceptSuite(t.db, author, SKILL, edit)).rejects.toMatchObject({ kind: "forbidden" });
  await acceptSuite(t.db, curator, SKILL, edit);
  expect(await deltas()).toEqual([[1, 37.5]]);
});

test("cancelling ends a trial under way, a second worker keeps off, and resuming pays for no step twice", async () => {
  let isStuck = true;
  const { start, work, curator, asked, env } = await setup({ judge: () => (isStuck ? { hang: true } : undefined) });
  const id = await start(curator);
  const working = work(id);
  await expect.poll(() => asked("judge").length, { timeout: 20_000 }).toBe(2);
  expect((await work(id)).status).toBe("running");
  await cancelEvaluation(t.db, curator, id);
  expect((await working).status).toBe("cancelled");
  isStuck = false;
  await resumeEvaluation(t.db, curator, id, {}, env);
  expect((await work(id)).status).toBe("done");
  expect([asked("propose").length, asked("solve").length, await deltas()]).toEqual([3, 6, [[1, 37.5]]]);
});

test("an evaluation that halts publishes the steps that it finished, and resuming adds only the rest", async () => {
  let judged = 0;
  const { start, work, curator, env } = await setup({ judge: () => (++judged === 2 ? { status: 401 } : undefined) });
  const filed = async () => (await rows(t.db, sql`select id from trials`)).length;
  const id = await start(curator);
  expect([(await work(id)).status, await filed()]).toEqual(["failed", 1]);
  await resumeEvaluation(t.db, curator, id, {}, env);
  expect([(await work(id)).status, await filed(), await deltas()]).toEqual(["done", 2, [[1, 37.5]]]);
});

test("a deployment gives its admitted skills, each guided by the queries that it matches", async () => {
  const { plan, curator } = await setup();
  await importGood(t.db);
  const task = "Turn this CSV export of invoices into a monthly summary of invoice totals";
  await retrieve(t.db, curator, { task });
  await expect
    .poll(async () =>
      (await plan(curator, { skill: null, deployment: "default" })).subjects.filter(({ guidance }) => guidance),
    )
    .toMatchObject([{ slug: "acme/invoice-summary", guidance: task }]);
});

test("a worker that was cancelled and replaced stores nothing more", async () => {
  const { start, curator, env } = await setup();
  const id = await start(curator);
  await t.db.execute(sql`update evaluations set status = 'running', lease = 'old'`);
  const store = databaseStore(t.db, id, "old");
  const step = (name: string) => ({ skill: SKILL, stage: "proposal" as const, name, inputs: "", output: {} });
  const spend = (calls: number) => store.saveSpent({ calls, tokens: 0, usd: 0, unpricedCalls: 0, guessedCalls: 0 });
  await cancelEvaluation(t.db, curator, id);
  await Promise.all([store.put(step("paid for")), spend(1)]);
  await resumeEvaluation(t.db, curator, id, {}, env);
  await expect(store.put(step("late"))).rejects.toThrow(/taken it over/);
  await spend(2);
  expect(await rows(t.db, sql`select name from evaluation_steps`)).toEqual([{ name: "paid for" }]);
  expect((await getEvaluation(t.db, curator, id)).spent.calls).toBe(1);
});
