import { expect, test } from "vitest";
import { pastQueries } from "@/db/schema/gate";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM, visitor } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { today } from "@/lib/common/days";
import { monitor } from "../battery/monitor";
import { saveBattery } from "../battery/saved-batteries";
import { savePolicy } from "../deployments/save-policy";
import { changeSettings } from "../deployments/settings";
import { previewPolicy } from "../preview/preview-policy";
import { forgetOldQueries } from "../query-log/forget-old-queries";
import { recordCalls } from "../query-log/record-calls";
import { retrieve } from "../retrieval/retrieve";
import { importSample, TASKS } from "../testing/sample";
import { gapReport } from "./gap-report";

const t = testDatabase();
const stored = async () => (await t.db.select().from(pastQueries)).map((row) => row.query);

test("calls made with a key are counted, clustered, and leave the lists once served", async () => {
  await importSample(t.db);
  const curator = await testActor(t.db, "curator");
  const tasks = [TASKS.good, TASKS.fair, TASKS.poor, TASKS.poor, TASKS.none, "the TLS certificate has expired"];
  await Promise.all(tasks.map((task) => retrieve(t.db, curator, { task })));
  await retrieve(t.db, visitor(true), { task: TASKS.good });
  await retrieve(t.db, curator, { task: TASKS.good, minQuality: 0.1 });
  expect((await monitor(t.db, visitor(true), { queries: tasks })).clusters).toBeUndefined();
  expect(await gapReport(t.db, curator, "default")).toMatchObject({
    ok: 2,
    no_relevant_skill: 2,
    low_quality_filtered: 2,
    flags: [{ code: "filtered_and_unmatched" }],
    clusters: [
      { kind: "write", topic: "tls certificate", count: 2 },
      { kind: "mend", skill: "acme/price-scraper", count: 2, dimension: "safety" },
    ],
  });
  expect(await previewPolicy(t.db, curator, "default", { minQuality: 0.701 })).toMatchObject({
    queriesLost: [{ query: TASKS.fair, count: 1 }],
    highestSafeThreshold: 0.7,
  });
  await savePolicy(t.db, curator, "default", { minQuality: 0.4 });
  expect((await gapReport(t.db, curator, "default")).clusters).toMatchObject([{ kind: "write" }]);
});

test("a call with candidates is replayed against them, and a battery can stand in for calls", async () => {
  await importSample(t.db);
  await retrieve(t.db, await testActor(t.db, "reporter"), {
    task: TASKS.good,
    candidates: [{ id: "log-search", relevance: 1 }],
  });
  await saveBattery(t.db, SYSTEM, "default", "core", `${TASKS.fair}\n${TASKS.fair}\n${TASKS.good}`);
  const lost = async (battery?) =>
    (await previewPolicy(Object.create(t.db), SYSTEM, "default", { minQuality: 0.8, battery })).queriesLost;
  expect(await lost()).toEqual([{ query: TASKS.good, count: 1 }]);
  expect(await lost("core")).toEqual([{ query: TASKS.fair, count: 2 }]);
});

test("text is masked before it is stored, and forgotten on time; the counts stay", async () => {
  await retrieve(t.db, await testActor(t.db, "reporter"), { task: "log in with password=swordfish" });
  const old = (age) => ({ query: `${age} days old`, candidates: null, outcome: "ok", day: today() - age });
  await recordCalls(t.db, 1, [old(89), old(90)]);
  await forgetOldQueries(t.db);
  expect((await stored()).sort()).toEqual(["89 days old", "log in with password=[***]"]);
  await changeSettings(t.db, SYSTEM, "default", { retentionDays: 0 });
  await recordCalls(t.db, 1, [old(0)]);
  expect(await stored()).toEqual([]);
  expect(await gapReport(t.db, SYSTEM, "default")).toMatchObject({ ok: 3, no_relevant_skill: 1 });
});

test("a gap counts only the calls that went unserved, within the period", async () => {
  await importSample(t.db);
  const { id } = await savePolicy(t.db, SYSTEM, "default", { minQuality: 0.6 });
  const calls = (count, daysAgo, outcome) =>
    Array(count).fill({ query: TASKS.poor, candidates: null, day: today() - daysAgo, outcome });
  await recordCalls(t.db, id, [...calls(50, 30, "ok"), ...calls(4, 20, "low_quality_filtered")]);
  await recordCalls(t.db, id, calls(1, 0, "low_quality_filtered"));
  await recordCalls(t.db, id, calls(2, 0, "low_quality_filtered"));
  const counted = async (days) =>
    (await gapReport(t.db, SYSTEM, "default", { days })).clusters.map(({ count }) => count);
  expect([await counted(7), await counted(90)]).toEqual([[3], [7]]);
  // As release 0.1.0 left it.
  await t.db.update(pastQueries).set({ missedByDay: null, calls: 5 });
  await recordCalls(t.db, id, calls(1, 0, "low_quality_filtered"));
  expect(await counted(7)).toEqual([6]);
});
