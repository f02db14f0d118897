import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { listDeltas } from "@/lib/trials/figures/list-deltas";
import { priceEffects } from "@/lib/trials/figures/price-effects";
import { withdrawTask } from "@/lib/trials/intake/task-standings";
import { setPrice } from "@/lib/trials/prices";
import { storedDeltas } from "@/lib/trials/testing/trials";
import { serverSetup } from "../testing/server";
import { resumeEvaluation } from "./control";
import { getEvaluation } from "./report";
import { acceptSuite, keepTasksOf, rejectSuite } from "./review-suite";
import { checkEvaluation } from "./start";
import { getSuite, saveSuite } from "./suites";
import { withdrawEvaluation } from "./withdraw";

const t = testDatabase();
const SKILL = "acme/house-notes";

const headline = async () => (await storedDeltas(t.db, SKILL))[""];
const deltas = (actor) => listDeltas(t.db, actor, { skill: SKILL, groupBy: "model" });

/** With its criterion turned round, the skill loses what it gained. */
const reversed = (task) => ({
  ...task,
  criteria: task.criteria.map((each) =>
    each.name.includes("closes") ? { ...each, command: "! grep -q ZEBRA out.txt" } : each,
  ),
});

test.each([false, true])(
  "an edited suite gives the new figure alone (older trials name no edition: %s)",
  async (isOld) => {
    const { start, work, curator } = await serverSetup(t.db);
    const first = await work(await start(curator, { tasks: 4 }));
    if (isOld) await t.db.execute(sql`update trials set edition = null`);
    const { tasks } = await keepTasksOf(t.db, curator, first.id, SKILL);
    await saveSuite(t.db, curator, SKILL, { tasks: tasks.slice(1).map(reversed) });
    expect(await headline()).toMatchObject({ delta: 37.5, tasks: 3 });
    const second = await work(await start(curator, { tasks: null }));
    expect(await headline()).toMatchObject({ delta: -37.5, tasks: 3 });
    expect((await deltas(curator)).leftOut).toMatchObject({ superseded: 6, withdrawn: 2 });

    await withdrawEvaluation(t.db, curator, second.id, { withdrawn: true });
    expect([(await headline()).delta, (await rows(t.db, sql`select from executions`)).length]).toEqual([37.5, 4]);
    await withdrawEvaluation(t.db, curator, second.id, { withdrawn: false });
    expect([(await headline()).delta, (await rows(t.db, sql`select from executions`)).length]).toEqual([-37.5, 7]);
  },
);

test("an evaluation of the old edition, resumed later, does not bring it back", async () => {
  const { start, work, curator, env } = await serverSetup(t.db);
  const first = await work(await start(curator, { tasks: 3, maxTokens: 120 * 11 }));
  const { tasks } = await keepTasksOf(t.db, curator, first.id, SKILL);
  await saveSuite(t.db, curator, SKILL, { tasks: tasks.map(reversed) });
  await work(await start(curator, { tasks: null }));
  await resumeEvaluation(t.db, curator, first.id, { maxTokens: null }, env);
  expect([(await work(first.id)).skills[0].delta, (await headline()).delta]).toEqual([37.5, -37.5]);
});

test("only a curator withdraws a task; it leaves the figure and later evaluations until it is restored", async () => {
  const { start, work, plan, curator } = await serverSetup(t.db);
  const author = await testActor(t.db, "author", { owners: ["acme"] });
  const { id, skills } = await work(await start(curator, { tasks: 3 }));
  const { task } = skills[0].tasks[0].task;
  expect(() => withdrawTask(t.db, author, SKILL, { task, withdrawn: true })).toThrow(/curator/);
  await expect(withdrawEvaluation(t.db, author, id, { withdrawn: true })).rejects.toMatchObject({ kind: "forbidden" });
  await expect(withdrawTask(t.db, curator, SKILL, { task: "typo", withdrawn: true })).rejects.toThrow(/no task "typo"/);
  await withdrawTask(t.db, curator, SKILL, { task, withdrawn: true });
  expect((await plan(curator, { tasks: null })).estimate.tasks).toBe(2);
  await keepTasksOf(t.db, author, id, SKILL);
  expect([(await headline()).tasks, (await plan(curator, { tasks: null })).estimate.tasks]).toEqual([2, 2]);
  await withdrawTask(t.db, curator, SKILL, { task, withdrawn: false });
  expect((await headline()).delta).toBe(37.5);
});

test("an author cannot replace a curator's suite unreviewed, and the second of two savers gets a conflict", async () => {
  const { start, work, plan, curator } = await serverSetup(t.db);
  const author = await testActor(t.db, "author", { owners: ["acme"] });
  const { id } = await work(await start(author));
  const kept = await keepTasksOf(t.db, author, id, SKILL);
  const save = (actor, prompt) =>
    saveSuite(t.db, actor, SKILL, { tasks: kept.tasks.map((task) => ({ ...task, prompt })), basedOn: kept.id });
  await save(curator, "The curator's.");
  await expect(save(author, "The author's.")).rejects.toMatchObject({ kind: "conflict" });
  await expect(saveSuite(t.db, author, SKILL, { tasks: [] })).rejects.toMatchObject({ kind: "forbidden" });
  const again = await keepTasksOf(t.db, author, id, SKILL);
  expect(again.acceptedBy).toBeNull();
  expect((await plan(curator)).estimate.warnings).toEqual([expect.stringContaining("awaits a curator")]);
  await rejectSuite(t.db, curator, SKILL, again);
  await acceptSuite(t.db, curator, SKILL, kept);
  expect((await getSuite(t.db, author, SKILL)).tasks).toMatchObject([{ prompt: "The curator's." }]);
});

test("a second judge leaves the headline alone, whatever its name", async () => {
  const { start, work, curator } = await serverSetup(t.db);
  await work(await start(curator, { tasks: 3, judge: "strict", secondJudge: "lenient" }));
  expect((await headline()).delta).toBe(37.5);
});

test("costs follow a corrected price, in trials that were stored with one too", async () => {
  const { start, work, curator } = await serverSetup(t.db);
  const price = (inputUsd: number, model = "scripted") => setPrice(t.db, curator, { model, inputUsd, outputUsd: 0 });
  await price(1000);
  const { id } = await work(await start(curator));
  await t.db.execute(sql`update trials set cost_usd = 0.3 where condition = 'with_skill'`);
  await Promise.all([price(10), price(1, "typo")]);
  const cost = { withSkill: 0.003, withoutSkill: 0.003 };
  expect((await deltas(curator)).groups[0].costUsd).toMatchObject(cost);
  expect((await getEvaluation(t.db, curator, id)).skills[0].figures.costUsd).toMatchObject(cost);
  expect(Object.fromEntries(await priceEffects(t.db))).toEqual({
    scripted: "Sets the cost of 2 trials.",
    typo: expect.stringContaining("no trusted trial names"),
  });
});

test("a check calls each model once, and names the one that fails", async () => {
  const { env, requests, curator } = await serverSetup(t.db, {
    other: ({ body }) => (body.model === "typo" ? { status: 404, text: "No such model for scripted-key" } : "OK"),
  });
  expect(await checkEvaluation(t.db, curator, { solvers: ["typo"] }, env)).toEqual({
    ok: false,
    models: [
      { name: "typo", ok: false, error: "The model typo answered 404: No such model for [***]" },
      { name: "scripted", ok: true, error: null },
    ],
  });
  expect(requests.map(({ body }) => [body.model, !!body.tools]).sort()).toEqual([
    ["scripted", false],
    ["typo", true],
  ]);
});
