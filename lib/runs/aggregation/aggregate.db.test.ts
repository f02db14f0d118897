import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { today } from "@/lib/common/days";
import { executionScore } from "@/lib/core/score/score";
import { referenceP90, referenceScore } from "@/lib/core/score/testing/reference-score";
import { setKeyTrust } from "@/lib/curation/trust";
import { uploadRuns } from "@/lib/uploads/testing/send";
import { withdrawUpload } from "@/lib/uploads/withdraw";
import { historyOf } from "../history";
import { ingestRecords } from "../ingest";
import { rateRun } from "../rate-run";
import { scoreBoard } from "../score-board";
import { daysAgo, runsOf } from "../testing/runs";
import { aggregate, aggregateScores } from "./aggregate";
import { ROLLUP_TABLES, rebuildRollups } from "./rebuild";

const t = testDatabase();

const run = fc.record({
  skill: fc.constantFrom("a/one", "a/two", "b/three", "b/four"),
  reporter: fc.constantFrom(0, 1),
  age: fc.constantFrom(0, 1, 7, 88, 89, 90, 91, 120),
  success: fc.option(fc.boolean()),
  tokens: fc.option(fc.oneof(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 9000, max: 9400 }), fc.nat(3e6))),
  model: fc.constantFrom("m1", "m2", null),
  rating: fc.option(fc.integer({ min: 1, max: 5 })),
  inherited: fc.option(fc.nat(1e6)),
  decided: fc.constantFrom({}, { verified: true }, { decidedBy: "judge" }, { decidedBy: "agent" }),
  interrupted: fc.boolean(),
  seen: fc.constantFrom({}, { machine: "m-1" }, { machine: "m-2", invokedBy: "user" }, { invokedBy: "model" }),
  settledLate: fc.boolean(),
  laterRating: fc.option(fc.constantFrom(1, 5, "skip"), { freq: 2 }),
  order: fc.nat(),
});

const recordOf = ({ id, skill, age, success, tokens, model, rating, inherited, decided, interrupted, seen }) => ({
  ...seen,
  id,
  skill,
  at: daysAgo(age),
  success,
  totalTokens: tokens === null ? null : tokens + inherited,
  inheritedTokens: inherited,
  ...(success !== null && decided),
  interrupted,
  model,
  rating,
});

async function storedScores() {
  const stored = await rows(
    t.db,
    sql`select key, execution_score as score from scores join skills on id = skill_id where runs > 0`,
  );
  return Object.fromEntries(stored.map(({ key, score }) => [key, score]));
}

function rollups() {
  const nonEmpty = (table) => (table === "daily_runs" ? "runs + unknown <> 0" : "runs <> 0");
  return Promise.all(
    ROLLUP_TABLES.map(async (table) => [
      ...(await rows(t.db, sql.raw(`select ${table}::text from ${table} where ${nonEmpty(table)} order by 1`))),
    ]),
  );
}

function expectedScores(runs, daysBack, keep = (_run) => true) {
  const counted = runs.filter((run) => run.success !== null && run.age >= daysBack && run.age < daysBack + 90);
  const skills = [...new Set(counted.filter(keep).map((run) => run.skill))];
  const scoreOf = (skill) =>
    referenceScore(
      counted.filter((run) => run.skill === skill && keep(run)),
      referenceP90(counted),
    );
  return Object.fromEntries(skills.map((skill) => [skill, scoreOf(skill)]));
}

/** Uploads some of a pool of runs, or withdraws or replaces an upload. `which` picks among the live ones. */
const step = fc.record({
  does: fc.constantFrom("send", "send", "withdraw", "replace"),
  reporter: fc.constantFrom(0, 1),
  picks: fc.uniqueArray(fc.nat(11), { minLength: 1, maxLength: 9, size: "max" }),
  unrated: fc.boolean(),
  which: fc.nat(),
});

/** Takes the steps, and gives what the live uploads then hold: each run once, from a trusted reporter if one sent it. */
async function uploadAndWithdraw(reporters, pool, steps, isTrusted) {
  let live = [];
  for (const [number, { does, reporter, picks, unrated, which }] of steps.entries()) {
    const own = live.filter((upload) => reporter === 0 || upload.reporter === reporter);
    const earlier = does === "send" ? undefined : own[which % own.length];
    live = live.filter((upload) => upload !== earlier);
    if (earlier && does === "withdraw") {
      const { moves } = await withdrawUpload(t.db, reporters[reporter], earlier.id);
      const scores = await storedScores();
      for (const { id, after } of moves.scores) expect(scores[id] ?? null).toBe(after);
      continue;
    }
    const runs = picks.map((pick) => ({ ...pool[pick], ...(unrated && { rating: null }) }));
    const records = runs.map((run) => ({ ...recordOf(run), durationMs: 1, file: number }));
    const { upload, rejected } = await uploadRuns(t.db, reporters[reporter], records, { replace: earlier?.id });
    expect(rejected).toEqual([]);
    live.push({ id: upload, reporter, runs });
  }
  const sent = live.filter(isTrusted).flatMap(({ reporter, runs }) => runs.map((run) => ({ ...run, reporter })));
  return pool.flatMap(({ id }) => {
    const copies = sent.filter((run) => run.id === id);
    const ofFirstSender = copies.filter((run) => run.reporter === copies[0].reporter);
    return ofFirstSender.find((run) => run.rating !== null) ?? copies[0] ?? [];
  });
}

test("for any runs, order and batching, with late outcomes, replaced ratings and withdrawn uploads, stored scores equal a recomputation", async () => {
  const property = fc.asyncProperty(
    fc.array(run, { minLength: 1, maxLength: 40, size: "max" }),
    fc.integer({ min: 1, max: 15 }),
    fc.boolean(),
    fc.array(run, { minLength: 12, maxLength: 12 }),
    fc.array(step, { minLength: 3, maxLength: 8 }),
    async (drawn, size, untrust, unnamed, steps) => {
      await t.reset();
      const reporters = [await testActor(t.db), await testActor(t.db, "reporter")];
      const runs = drawn.map((run, index) => ({ ...run, id: `r${index}` }));
      const opened = runs.map((run) =>
        run.settledLate ? { ...run, success: null, tokens: run.tokens && run.tokens - 1 } : run,
      );
      const sent = [...opened, ...runs.toSorted((a, b) => a.order - b.order)];
      for (let start = 0; start < sent.length; start += size) {
        for (const [index, reporter] of reporters.entries()) {
          const batch = sent.slice(start, start + size).filter((run) => run.reporter === index);
          expect((await ingestRecords(t.db, reporter, batch.map(recordOf))).rejected).toEqual([]);
        }
        // Sometimes for yesterday, as if midnight came between two batches.
        if (start % 3 !== 2) await aggregateScores(t.db, today() - (start % 2));
      }
      await scoreBoard(t.db, today() - 1, { model: "m1" });
      for (const run of runs.filter((run) => run.laterRating !== null)) {
        run.rating = run.laterRating === "skip" ? null : run.laterRating;
        await rateRun(t.db, reporters[run.reporter], {
          execution: run.id,
          ...(run.rating ? { rating: run.rating } : { skip: true }),
        });
      }
      const isTrusted = ({ reporter }) => !untrust || reporter === 0;
      const pool = unnamed.map((run, index) => ({ ...run, id: `u${index}` }));
      const uploaded = await uploadAndWithdraw(reporters, pool, steps, isTrusted);
      if (untrust) await setKeyTrust(t.db, reporters[0], reporters[1].key.id, { trusted: false });
      await aggregateScores(t.db);

      const trusted = [...runs.filter(isTrusted), ...uploaded];
      expect(await storedScores()).toEqual(expectedScores(trusted, 0));
      const filtered = await scoreBoard(t.db, today() - 1, { model: "m1" });
      for (const { id, key } of await rows(t.db, sql`select id, key from skills`)) {
        expect(filtered.score(id)).toBe(expectedScores(trusted, 1, (run) => run.model === "m1")[key] ?? null);
        const history = (await historyOf(t.db, id, today() - 2, today())).map(({ totals, p90 }) =>
          executionScore(totals, p90),
        );
        expect(history).toEqual([2, 1, 0].flatMap((back) => expectedScores(trusted, back)[key] ?? []));
      }
      const incremental = await rollups();
      await rebuildRollups(t.db);
      expect(await rollups()).toEqual(incremental);
      expect(await storedScores()).toEqual(expectedScores(trusted, 0));
    },
  );
  await fc.assert(property, { seed: 20, numRuns: 12 });
});

test("the window rolls after any downtime, and the rollups can be rebuilt from the rows", async () => {
  const admin = await testActor(t.db);
  await ingestRecords(t.db, admin, [
    ...runsOf("a/old", 3, 3, { at: daysAgo(95) }),
    ...runsOf("a/new", 2, 1, { totalTokens: 10 }),
  ]);
  await aggregate(t.db, today() - 30);
  expect(await storedScores()).toEqual({ "a/old": 75 });
  await aggregate(t.db);
  expect(await storedScores()).toEqual({ "a/new": 40 });
  await t.db.execute(sql`update daily_totals set passes = 0`);
  await rebuildRollups(t.db);
  expect(await storedScores()).toEqual({ "a/new": 40 });
  expect((await scoreBoard(t.db, today() - 30)).median).toBe(50);
});
