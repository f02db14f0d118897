import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { listDeltas } from "@/lib/trials/figures/list-deltas";
import type { Report } from "../report/report-schema";
import { dataOf, draft, type Overrides, pipelineScript, ROLES, roleOf } from "../testing/script";
import { serverSetup } from "../testing/server";
import { cancelEvaluation, resumeEvaluation } from "./control";

const t = testDatabase();
const SEEDS = Number(process.env.SKILLGAUGE_TEST_SEEDS ?? 4);
const SETTINGS = { tasks: 3, judge: "judge", secondJudge: "lenient", timeoutSeconds: 4 };
const CALLS = 41;
const headers = { "retry-after": "0" };

/** Each task has a delta of its own, so that a figure over the wrong tasks shows. */
function unequalTask(request) {
  const { number } = dataOf(request);
  const task = draft(number);
  task.instructionFollowing[0].weight = number;
  return { json: task };
}
const sound = pipelineScript({ task: unequalTask });

/** Each gives the provider's reply to a call. What `world` does happens while that call is under way. */
const FAULTS = {
  "500": () => ({ status: 500, headers }),
  "503": () => ({ status: 503, headers }),
  "429": () => ({ status: 429, headers }),
  "401": () => ({ status: 401 }),
  "an error under 200": () => ({ errorInBody: "Overloaded", headers }),
  "finish_reason error": () => ({ text: "Done.", finishReason: "error", headers }),
  "a stream that ends early": () => ({ text: "Done.", truncated: true, headers }),
  "cut off": () => ({ text: '{"uses": ["Write a po', finishReason: "length" }),
  nonsense: (request) => (roleOf(request) === "solve" ? { status: 502, headers } : "Sorry?"),
  hang: (request, world) => (roleOf(request) === "solve" ? { hang: true } : world.cancel()),
  "keep-alive": (request, world) => (roleOf(request) === "solve" ? { keepAlive: " ", whole: true } : world.stop()),
  cancel: (_, world) => world.cancel(),
  "cancel and resume at once": (_, world) => world.cancelAndResume(),
  "the worker stops": (_, world) => world.stop(),
  "the worker dies": (_, world) => world.die(),
  "the meter's write fails": (request, world) => world.failMeter(request),
};
const NAMES = Object.keys(FAULTS);

type Fault = { name: string; at: number; calls: number };

/** Runs one evaluation to its end, resuming as often as it takes. `check` sees it at every stop. */
async function evaluate(owner: string, faults: Fault[], budgets: number[], check?: (report: Report) => Promise<void>) {
  let [id, count, worker, meterFails] = [0, 0, new AbortController(), false];
  const [events, replaced] = [[] as Promise<unknown>[], [] as Promise<unknown>[]];
  const during = (event: () => Promise<unknown>) => () => {
    // An evaluation that another fault has stopped refuses these, as it should.
    events.push(event().catch((error) => expect(error.kind).toBe("conflict")));
    return { hang: true };
  };
  const world = {
    cancel: during(() => cancelEvaluation(t.db, curator, id)),
    cancelAndResume: during(async () => {
      await cancelEvaluation(t.db, curator, id);
      await resumeEvaluation(t.db, curator, id, {}, env);
      replaced.push(work(id, worker.signal));
    }),
    stop: during(async () => worker.abort()),
    die: during(() => t.db.execute(sql`update evaluations set lease = 'dead' where id = ${id}`)),
    failMeter(request) {
      meterFails = true;
      return sound(request);
    },
  };
  const reply = (request) => {
    const call = count++;
    const fault = faults.find(({ at, calls }) => call >= at && call < at + calls);
    return fault ? FAULTS[fault.name](request, world) : sound(request);
  };
  const overrides: Overrides = Object.fromEntries(ROLES.map((role) => [role, reply]));
  const { start, work, curator, env } = await serverSetup(t.db, overrides, owner);
  const update = Object.getPrototypeOf(t.db).update.bind(t.db);
  const spy = vi.spyOn(t.db, "update").mockImplementation((table) => {
    const builder = update(table);
    const set = builder.set.bind(builder);
    builder.set = (values) => {
      if (!(meterFails && "spent" in values)) return set(values);
      meterFails = false;
      throw new Error("The connection was lost.");
    };
    return builder;
  });
  onTestFinished(() => spy.mockRestore());
  const tokens = budgets.map((calls) => calls * 120).sort((a, b) => a - b);
  id = await start(curator, { ...SETTINGS, maxTokens: tokens.shift() });
  for (let round = 0; round < 40; round++) {
    await work(id, worker.signal);
    while (events.length + replaced.length > 0) await Promise.all([...events.splice(0), ...replaced.splice(0)]);
    worker = new AbortController();
    const [{ status }] = await rows<Report>(t.db, sql`select status from evaluations where id = ${id}`);
    if (status === "running") await t.db.execute(sql`update evaluations set heartbeat_at = now() - interval '1 hour'`);
    if (status === "running" || status === "queued") continue;
    const report = await work(id);
    await check?.(report);
    if (status === "done" && report.brokenSteps === 0) return { report, calls: count };
    const budget = status === "over_budget" ? { maxTokens: tokens.shift() ?? null } : {};
    await resumeEvaluation(t.db, curator, id, budget, env);
  }
  throw new Error("It never ended.");
}

const scoresOf = ({ skills: [{ trials }] }: Report) =>
  trials
    .filter(({ error }) => error === null)
    .map(({ task, condition, judge, goalCompletion, instructionFollowing, totalTokens }) =>
      JSON.stringify([task, condition, judge, goalCompletion, instructionFollowing, totalTokens]),
    )
    .sort();

async function published(owner: string) {
  const skill = `${owner}/house-notes`;
  const { groups, leftOut } = await listDeltas(t.db, SYSTEM, { skill, groupBy: "model" });
  const of = sql`join skills on skills.id = skill_id where slug = ${skill}`;
  return {
    groups: groups.map(({ judge, tasks, delta }) => [judge, tasks, delta.toFixed(6)]),
    leftOut,
    headline: await rows(t.db, sql`select round(delta::numeric, 6)::float8 as delta from skill_deltas ${of}`),
    runs: await rows(t.db, sql`select success from executions ${of} order by 1`),
  };
}

let faultless: Promise<{ scores: string[]; figures: Awaited<ReturnType<typeof published>> }>;

async function expectNoOtherScore(faults: Fault[], budgets: number[] = []) {
  faultless ??= evaluate("plain", [], []).then(async ({ report, calls }) => {
    expect([calls, report.skills[0].delta?.toFixed(2)]).toEqual([CALLS, "31.94"]);
    return { scores: scoresOf(report), figures: await published("plain") };
  });
  const { scores, figures } = await faultless;
  const ended = await evaluate("acme", faults, budgets, async (report) => {
    const [now, { groups, leftOut }] = [scoresOf(report), await published("acme")];
    expect(scores).toEqual(expect.arrayContaining(now));
    expect((await published("acme")).runs).not.toContainEqual({ success: false });
    if (report.status !== "done") return;
    const own = report.skills[0];
    expect(groups).toEqual(own.models.map(({ judge, tasks, delta }) => [judge, tasks, delta.toFixed(6)]));
    expect(leftOut.errors).toBe(own.trials.length - now.length);
    if (now.length < scores.length) expect(report.brokenSteps > 0 && (own.stopped ?? own.faults[0])).toBeTruthy();
  });
  expect(scoresOf(ended.report)).toEqual(scores);
  expect(await published("acme")).toEqual(figures);
  expect(await rows(t.db, sql`select name from evaluation_steps where stage = 'turn'`)).toEqual([]);
  return ended;
}

const lasting = (name: string, calls: number) => (/hang|keep-alive|cancel|worker/.test(name) ? 1 : calls);

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))("faults of seed %i give no other score", async (seed) => {
  const place = fc.record({ at: fc.nat(CALLS - 1), calls: fc.constantFrom(1, 3, 6, 20) });
  const places = fc.sample(fc.noBias(place), { seed, numRuns: 4 });
  const budgets = fc.sample(fc.noBias(fc.integer({ min: 1, max: CALLS })), { seed, numRuns: seed % 3 });
  // Every four seeds meet all the kinds, in a new order.
  const shuffled = fc.shuffledSubarray(NAMES, { minLength: NAMES.length });
  const names = fc.sample(shuffled, { seed: Math.floor(seed / 4), numRuns: 1 })[0].slice(4 * (seed % 4));
  const faults = places.map(({ at, calls }, index) => ({
    name: names[index],
    at,
    calls: lasting(names[index], calls),
  }));
  await expectNoOtherScore(faults, budgets);
});

test("stopping at a budget, in the middle of solves, pays for no call twice", async () => {
  const { calls, report } = await expectNoOtherScore([], [14, 19, 26]);
  expect([calls, report.spent.calls]).toEqual([CALLS, CALLS]);
});

test("a failed write of the meter stops nothing, and loses no charge", async () => {
  const { report } = await evaluate("acme", [{ name: "the meter's write fails", at: 2, calls: 1 }], [], async (each) =>
    expect(each).toMatchObject({ status: "done", brokenSteps: 0 }),
  );
  expect(report.spent.calls).toBe(CALLS);
});
