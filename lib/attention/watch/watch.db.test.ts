import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { openAlert } from "@/lib/alerts/raise";
import { listAlerts } from "@/lib/alerts/read-alerts";
import { importGood } from "@/lib/catalog/testing/catalog";
import { DAY_MS, formatDay, today } from "@/lib/common/days";
import { mergeSkills, renameSkill, retireSkill } from "@/lib/curation/housekeeping";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { addException, savePolicy } from "@/lib/gate/deployments/save-policy";
import { recordCalls } from "@/lib/gate/query-log/record-calls";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { requireSkill } from "@/lib/skills/find-skill";
import { watch } from "./watch";

const t = testDatabase();
const SKILL = "acme/invoice-summary";
let start = today();
let reporter: Awaited<ReturnType<typeof testActor>>;

const setDay = (day) => vi.setSystemTime((start + day + 0.9) * DAY_MS);
const date = (day) => formatDay(start + day);

beforeEach(async () => {
  // Only ever forwards, or the embedded database's timers overflow.
  start += 60;
  setDay(0);
  reporter = await testActor(t.db, "reporter");
});
afterAll(() => vi.useRealTimers());

/** Twenty runs a day on four machines, from day `from` until before day `to`. */
function days(from, to, fields = (_) => ({}), skill = SKILL) {
  return Array.from({ length: (to - from) * 20 }, (_, n) => ({
    skill,
    at: new Date((start + from + Math.floor(n / 20)) * DAY_MS + (n % 20) * 60_000).toISOString(),
    machine: `machine-${n % 4}`,
    success: n % 10 !== 9,
    ...fields(n),
  }));
}
const failing = (n) => ({ success: n % 5 === 4 });

async function alertsOn(day, runs = [], actor = reporter) {
  setDay(day);
  if (runs.length > 0) await ingestRecords(t.db, actor, runs);
  await aggregate(t.db);
  await watch(t.db, { everything: true });
  return (await listAlerts(t.db, SYSTEM)).alerts;
}

test("a fall in success opens once, with exact figures and the version that came in, and closes by itself", async () => {
  expect(
    await alertsOn(
      19,
      days(0, 20, (n) => ({ version: "1.0", rating: n % 10 === 9 ? 1 : 5 })),
    ),
  ).toEqual([]);
  const bad = (n) => ({ ...failing(n), version: "2.0", rating: n % 5 === 4 ? 5 : 1 });
  const [opened, ...others] = await alertsOn(21, days(20, 22, bad));
  expect(others).toEqual([]);
  expect(opened).toMatchObject({
    kind: "regression",
    skill: SKILL,
    closedAt: null,
    since: `${date(20)}T00:00:00.000Z`,
  });
  expect(opened.summary).toBe(
    `Success of ${SKILL} fell from 90% to 20% since ${date(20)} 00:00 UTC: 8 of 40 runs since then, against 360 of 400 runs from ${date(0)} until then. The version changed then: "2.0" has 100% of the runs since, and had 0% of the 30 runs just before.`,
  );
  expect(await alertsOn(23, days(22, 24, bad))).toEqual([opened]);
  const closed = await alertsOn(
    26,
    days(24, 27, (n) => ({ rating: n % 10 === 9 ? 1 : 5 })),
  );
  expect(closed).toMatchObject([{ id: opened.id, closedBecause: "It is back to its usual level." }]);
  expect(await alertsOn(29, days(27, 30))).toEqual(closed);
  expect(await alertsOn(31, days(30, 32, failing))).toMatchObject([
    { closedAt: null, since: `${date(30)}T00:00:00.000Z` },
    closed[0],
  ]);
});

test("a fall in ratings and a rise in tokens are told with the model that came in", async () => {
  const runs = [
    ...days(0, 20, (n) => ({ rating: 5, totalTokens: 1000, model: "large", version: n < 300 ? "1" : "2" })),
    ...days(20, 23, () => ({ rating: 2, totalTokens: 3000, model: "small", version: "2" })),
  ];
  const [tokens, rating] = await alertsOn(22, runs);
  expect(rating.summary).toMatch(
    /rating of acme\/invoice-summary fell from 5.00 to 2.00 .*60 ratings since.*model changed then: "small"/,
  );
  expect(rating.summary).not.toContain("version");
  expect(tokens.summary).toMatch(/rose from 1,000 to 3,000 /);
});

test("old logs, an untrusted key and an evaluation's runs raise nothing", async () => {
  const history = (skill, fields = {}) => [
    ...days(0, 20, () => fields, skill),
    ...days(20, 24, (n) => ({ ...failing(n), ...fields }), skill),
  ];
  expect(await alertsOn(23, history("acme/untrusted"), await testActor(t.db, "reporter", { trusted: false }))).toEqual(
    [],
  );
  expect(await alertsOn(23, history("acme/tried", { source: "sandbox" }))).toEqual([]);
  expect(await alertsOn(32, history(SKILL))).toEqual([]);
});

test("an alert closes when its skill is retired, and when the fall has become the skill's level", async () => {
  const other = "acme/other";
  const history = (skill) => [...days(0, 20, undefined, skill), ...days(20, 22, failing, skill)];
  expect(await alertsOn(21, [...history(SKILL), ...history(other)])).toHaveLength(2);
  await retireSkill(t.db, SYSTEM, { skill: other });
  const closed = await alertsOn(51, days(22, 52, failing));
  expect(closed.map(({ skill, closedBecause }) => `${skill}: ${closedBecause}`).sort()).toEqual([
    `${SKILL}: It did not recover in 30 days. Its new level is now what it is tested against.`,
    `${other}: The skill is no longer listed.`,
  ]);
  expect(await alertsOn(52, days(52, 53, failing))).toEqual(closed);
});

test("a live reporter that stops is told, as is the fall in use, and both close when it is back", async () => {
  await alertsOn(23, days(0, 24));
  for (let day = 24; day < 30; day++) await alertsOn(day, days(day, day + 1));
  expect(await alertsOn(32)).toEqual([]);
  const open = await alertsOn(37);
  expect(open.map(({ summary }) => summary)).toEqual([
    `Use of ${SKILL} fell from 20.0 to 0.0 a day since ${date(30)}: 0 uses in 7 days since then, against 600 uses in 30 days before.`,
    `The key "test reporter" has sent no run dated after ${date(29)}. It had reported on 8 of the 14 days up to then.`,
  ]);
  const closed = await alertsOn(43, days(37, 44));
  expect(closed.map(({ id, closedAt }) => [id, closedAt !== null])).toEqual(open.map(({ id }) => [id, true]));
});

test("a blocked skill in use is told for the deployment that blocks it, and not to another deployment's key", async () => {
  setDay(0);
  await importGood(t.db);
  await savePolicy(t.db, SYSTEM, "strict", { minQuality: 0.1 });
  await addException(t.db, SYSTEM, "strict", {
    action: "block",
    skill: SKILL,
    version: "all",
    reason: "A private reason",
  });
  expect(await alertsOn(0, days(0, 1))).toEqual([]);
  const [alert] = await alertsOn(
    1,
    days(1, 2, () => ({ deployment: "strict" })),
  );
  expect(alert.summary).toBe(
    `A version of ${SKILL} that is blocked in the deployment "strict" was used 20 times in 24 hours, last at ${date(1)} 00:19 UTC.`,
  );
  const seenBy = async (deployment) => (await listAlerts(t.db, await testActor(t.db, "curator", { deployment }))).total;
  expect([await seenBy("strict"), await seenBy("default")]).toEqual([1, 0]);
  expect(await alertsOn(3)).toEqual([alert]);
  expect((await alertsOn(5))[0].closedBecause).toMatch(/not used for 3 days/);
});

test("a gap opens one alert as it grows, and a skill that fills it closes it", async () => {
  setDay(0);
  const { id } = await deploymentFor(t.db, SYSTEM);
  const ask = (query, times) =>
    recordCalls(t.db, id, Array(times).fill({ query, candidates: null, outcome: "no_match", day: start }));
  await ask("summarise supplier invoices", 4);
  expect(await alertsOn(0)).toEqual([]);
  await ask("summarise supplier invoices", 1);
  const opened = await alertsOn(0);
  expect(opened).toMatchObject([{ kind: "new_gap", path: "/deployments/default/gaps" }]);
  await ask("summarise the invoices of a supplier", 9);
  expect(await alertsOn(0)).toEqual(opened);
  await importGood(t.db, {
    description: "Summarise supplier invoices. Use when asked to summarise the invoices of a supplier.",
  });
  expect((await alertsOn(0))[0].closedBecause).toMatch(/A skill matches it now/);
});

test("versions that wait are told one by one, and a flood of them once", async () => {
  const write = (name) => importGood(t.db, { name }, { provenance: "agent" });
  await write("first");
  expect(await alertsOn(0)).toMatchObject([{ kind: "awaiting_review", skill: "acme/first" }]);
  for (let n = 0; n < 11; n++) await write(`more-${n}`);
  expect(await alertsOn(0)).toMatchObject([
    { skill: null, closedAt: null },
    { skill: "acme/first", closedAt: null },
  ]);
  await retireSkill(t.db, SYSTEM, { skill: "acme/first" });
  expect((await alertsOn(0))[1].closedAt).not.toBeNull();
});

test("a fall that still lasts is told again when its skill is listed again", async () => {
  await alertsOn(21, [...days(0, 20), ...days(20, 22, failing)]);
  await retireSkill(t.db, SYSTEM, { skill: SKILL });
  const [closed] = await alertsOn(21);
  await retireSkill(t.db, SYSTEM, { skill: SKILL, retired: false });
  expect(await alertsOn(21)).toMatchObject([{ kind: "regression", closedAt: null }, closed]);
});

test("an alert follows its skill to a new name, and changes no longer name that starts alike", async () => {
  await alertsOn(30, days(0, 30));
  const [fell] = await alertsOn(33, days(30, 33, failing));
  const other = { kind: "rollout", subject: "1", path: "/deployments/team/rollouts/1" } as const;
  const { id: skillId } = await requireSkill(t.db, SKILL);
  await openAlert(t.db, { ...other, skillId, summary: `Of ${SKILL}. Not ${SKILL}-2, ${SKILL}.v2 or my-${SKILL}.` });
  await renameSkill(t.db, SYSTEM, { from: SKILL, to: "books/invoices" });
  expect(await alertsOn(33)).toMatchObject([
    { summary: `Of books/invoices. Not ${SKILL}-2, ${SKILL}.v2 or my-${SKILL}.`, path: other.path },
    { id: fell.id, summary: fell.summary.replace(SKILL, "books/invoices"), path: "/skills/books/invoices" },
  ]);
});

test("the alert of a waiting version moves with it in a merge, to the other skill's authors", async () => {
  await importGood(t.db, { name: "draft" }, { provenance: "agent" });
  await importGood(t.db, { name: "kept" }, { owner: "books", provenance: "agent" });
  const { id, summary, path } = (await alertsOn(0)).find(({ skill }) => skill === "acme/draft");
  await mergeSkills(t.db, SYSTEM, { from: "acme/draft", into: "books/kept" });
  const { alerts } = await listAlerts(t.db, await testActor(t.db, "author", { owners: ["books"] }));
  expect(alerts.find((alert) => alert.id === id)).toMatchObject({
    skill: "books/kept",
    summary: summary.replace("acme/draft", "books/kept"),
    path: path.replace("acme/draft", "books/kept"),
  });
});
