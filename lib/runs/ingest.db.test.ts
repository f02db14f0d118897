import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { findSkill } from "@/lib/skills/find-skill";
import { addAliases } from "@/lib/skills/write-skills";
import { ingestBody, ingestRecords } from "./ingest";
import { rateRun } from "./rate-run";
import { daysAgo, leaderboard, runsOf } from "./testing/runs";

const t = testDatabase();
let admin: Awaited<ReturnType<typeof testActor>>;
beforeEach(async () => {
  admin = await testActor(t.db);
});

const send = (...records) => ingestRecords(t.db, admin, records);
const outcome = (result) =>
  result.rejected[0]?.field ?? ["accepted", "updated", "duplicates"].find((name) => result[name] === 1);
const sizes = async () =>
  Object.fromEntries((await leaderboard(t.db, admin)).skills.map((skill) => [skill.id, skill.executionSampleSize]));

test("a known id is updated, a duplicate or a conflict, and keeps its first time", async () => {
  const steps = [
    [{ success: null, inputTokens: 10, at: daysAgo(3) }, "accepted"],
    [{ success: null, inputTokens: 10, at: daysAgo(1) }, "duplicates"],
    [{ success: null, inputTokens: 20 }, "updated"],
    [{ success: null, inputTokens: 10 }, "duplicates"],
    [{ success: true, inputTokens: 10 }, "inputTokens"],
    [{ success: true, inputTokens: 30, model: "m" }, "updated"],
    [{ success: true, inputTokens: 40 }, "inputTokens"],
    [{ success: false }, "success"],
    [{ success: true, model: "other" }, "model"],
    [{ success: true, skill: "a/other" }, "skill"],
    [{ success: true, rating: 4, skill: "A/B" }, "updated"],
  ];
  for (const [fields, expected] of steps)
    expect(outcome(await send({ id: "r", skill: "a/b", ...fields }))).toBe(expected);
  const stored = await rows(
    t.db,
    sql`select input_tokens, rating, at = ${daysAgo(3)}::timestamptz as first from executions`,
  );
  expect(stored).toEqual([{ input_tokens: 30, rating: 4, first: true }]);
  expect(await sizes()).toEqual({ "a/b": 1 });
});

test("identical records with a time are told apart by their place; with no time and no id they are always new", async () => {
  const timed = runsOf("a/b", 3);
  expect(await send(...timed)).toMatchObject({ accepted: 3 });
  expect(await send(...runsOf("A/b", 4))).toMatchObject({ accepted: 1, duplicates: 3 });
  for (const _ of [1, 2]) expect(await send({ skill: "a/b", success: true })).toMatchObject({ accepted: 1 });
  const file = [Buffer.from("skill,success\na/b,1\na/b,1\n")];
  expect(await ingestBody(t.db, admin, file, { wholeFile: true })).toMatchObject({ accepted: 2 });
  expect(await ingestBody(t.db, admin, file, { wholeFile: true })).toMatchObject({ duplicates: 2 });
});

test("a derived id never changes between releases", async () => {
  await send({ skill: "a/b", success: true, at: "2026-01-02T03:04:05Z", totalTokens: 7 });
  expect(await rows(t.db, sql`select id from executions`)).toEqual([{ id: "auto-4a98233ab480f61813b60c4a046539fd-0" }]);
});

test("a batch retried while the first try is still running is stored once", async () => {
  const batch = runsOf("a/b", 300).map((run, index) => ({ ...run, id: `r${index}` }));
  const results = await Promise.all([send(...batch), send(...batch.toReversed()), send(...batch)]);
  expect(results.map((result) => result.accepted).sort()).toEqual([0, 0, 300]);
  expect(await sizes()).toEqual({ "a/b": 300 });
});

test.each([1, 150])("text is stored as it was written, in a batch of %i", async (count) => {
  const reason = `tab\there\nline \\N \\. "quoted" {a,b} '); -- 😀 NULL`;
  await send(...runsOf("a/<b>x</b>", count, count, { reason, model: "NULL", agent: "nul\0" }));
  expect(await rows(t.db, sql`select distinct reason, model, agent from executions`)).toEqual([
    { reason, model: "NULL", agent: "nul\uFFFD" },
  ]);
});

test("a run with no tokens does not make its skill look free", async () => {
  await send(
    { skill: "a/b", success: true, inputTokens: 90, outputTokens: 10 },
    { skill: "a/b", success: true, inputTokens: 5 },
    { skill: "a/c", success: true },
  );
  const { skills, globalP90 } = await leaderboard(t.db, admin);
  expect(globalP90).toBe(100);
  expect(skills.map((skill) => [skill.id, skill.avgTokens, skill.executionScore])).toEqual([
    ["a/c", null, 75],
    ["a/b", 100, 65],
  ]);
});

test("bare and plugin names resolve, and a bare name keeps its first meaning in one key's logs", async () => {
  await send(...runsOf("acme/ship", 1), ...runsOf("obra/think", 1));
  await addAliases(t.db, [{ alias: "powers:think", skillId: (await findSkill(t.db, "obra/think")).id }]);
  await send(...["Ship", "powers:think", "other:think", "lonely"].map((skill) => ({ skill, success: true })));
  await send({ skill: "rival/ship", success: true });
  await send({ skill: "ship", success: true });
  await expect(findSkill(t.db, "ship")).rejects.toMatchObject({ extra: { candidates: ["acme/ship", "rival/ship"] } });
  await ingestRecords(t.db, await testActor(t.db, "reporter"), [{ skill: "ship", success: true }]);
  expect(await sizes()).toEqual({
    "acme/ship": 3,
    "obra/think": 2,
    "other/think": 1,
    "local/lonely": 1,
    "rival/ship": 1,
    "local/ship": 1,
  });
});

test("a skill that only an untrusted key has named is not listed, and takes no part in resolving names", async () => {
  await ingestRecords(t.db, await testActor(t.db, "author", { owners: ["squat"] }), runsOf("squat/ship", 5));
  await send({ skill: "ship", success: true });
  expect(await sizes()).toEqual({ "local/ship": 1 });
});

test("only the key that logged a run rates it, and a later rating or skip replaces the first", async () => {
  await send({ id: "r", skill: "a/b", success: true, rating: 5 });
  await expect(rateRun(t.db, await testActor(t.db, "reporter"), { execution: "r", rating: 1 })).rejects.toMatchObject({
    kind: "not_found",
  });
  await expect(rateRun(t.db, admin, { execution: "r", rating: 6 })).rejects.toThrow(
    "rating: must be a whole number from 1 to 5",
  );
  await rateRun(t.db, admin, { execution: "r", rating: 2 });
  expect((await leaderboard(t.db, admin)).skills[0]).toMatchObject({ avgRating: 2, ratingCount: 1 });
  await rateRun(t.db, admin, { execution: "r", skip: true });
  expect((await leaderboard(t.db, admin)).skills[0]).toMatchObject({ avgRating: null, ratingCount: 0 });
});
