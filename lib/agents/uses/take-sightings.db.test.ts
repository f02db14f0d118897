import fc from "fast-check";
import { expect, test } from "vitest";
import { executions } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { importGood, versions } from "@/lib/catalog/testing/catalog";
import { today } from "@/lib/common/days";
import { goodSkill } from "@/lib/quality/testing/good-skill";
import { countFailedLoads } from "@/lib/runs/failed-loads";
import { ingestRecords } from "@/lib/runs/ingest";
import { textDigestOf, withoutFrontMatter } from "@/lib/runs/transcripts/loaded-text";
import { takeSightings } from "./take-sightings";

const t = testDatabase();
const use = (rest = {}) => ({ id: "u", skill: "invoice-summary", success: null, ...rest });
const stored = async (id = "u") => (await t.db.select().from(executions)).find((run) => run.id === id);

test("the witnesses of one use make the same run in any order, though counts come after the outcome", async () => {
  const key = await testActor(t.db, "reporter");
  const witnesses = [
    { machine: "m", version: "v1", invokedBy: "user", asked: "before" },
    { inputTokens: 900, outputTokens: 10, inheritedTokens: 900, costUsd: 0.1 },
    { success: true, rating: 4, decidedBy: "agent" },
    { inputTokens: 3000, outputTokens: 30, inheritedTokens: 2700, costUsd: 0.3, durationMs: 5 },
    { inputTokens: 3000, outputTokens: 30, inheritedTokens: 2400, durationMs: 7 },
    { decidedBy: "judge", reason: "Cannot tell." },
  ];
  const orders = fc.sample(fc.shuffledSubarray(witnesses, { minLength: witnesses.length }), { seed: 1, numRuns: 25 });
  for (const [index, order] of orders.entries()) {
    const id = `u${index}`;
    const reply = await takeSightings(t.db, key, { uses: order.map((seen) => use({ id, ...seen })) });
    expect(reply).toMatchObject({ accepted: 1, rejected: [], undecided: [] });
    expect(await stored(id)).toMatchObject({
      ...witnesses[0],
      ...witnesses[2],
      ...witnesses[4],
      costUsd: 0.3,
      reason: null,
    });
    expect(await takeSightings(t.db, key, { uses: order.map((seen) => use({ id, ...seen })) })).toMatchObject({
      duplicates: 6,
    });
  }
});

test("a judge decides only what is unknown, and an agent cannot change its mind", async () => {
  const key = await testActor(t.db, "reporter");
  const send = (rest) => takeSightings(t.db, key, { uses: [use(rest)] });
  expect((await send({})).undecided).toEqual(["u"]);
  await send({ success: false });
  expect(await send({ success: true, decidedBy: "judge", reason: "Fine." })).toMatchObject({ duplicates: 1 });
  expect((await send({ success: true })).rejected).toMatchObject([{ field: "success" }]);
  expect(await stored()).toMatchObject({ success: false, decidedBy: null, reason: null });
});

test("a log keeps its stricter rule, and cannot inherit more than it was billed", async () => {
  const key = await testActor(t.db, "reporter");
  const logs = [
    use({ success: true, totalTokens: 5 }),
    use({ success: true, totalTokens: 6 }),
    use({ id: "b", totalTokens: 5, inheritedTokens: 6 }),
  ];
  expect((await ingestRecords(t.db, key, logs)).rejected.map(({ field }) => field)).toEqual([
    "totalTokens",
    "inheritedTokens",
  ]);
});

test("loaded text gives a version only if no other version has that text", async () => {
  const key = await testActor(t.db, "reporter");
  await importGood(t.db);
  const [first] = await versions(t.db);
  const textDigest = textDigestOf(withoutFrontMatter(goodSkill()["SKILL.md"]));
  await takeSightings(t.db, key, { uses: [use({ textDigest }), use({ id: "other", textDigest: "0" })] });
  expect([(await stored()).version, (await stored("other")).version]).toEqual([first.digest, null]);
  await importGood(t.db, { files: { "notes.md": "Another file." } });
  await takeSightings(t.db, key, { uses: [use({ id: "twin", textDigest })] });
  expect((await stored("twin")).version).toBeNull();
});

test("a failed load is no run, makes no skill, and counts once and only from a trusted key", async () => {
  await importGood(t.db);
  const at = new Date().toISOString();
  const failedLoads = ["invoice-summary", "not-there", "a//b"].map((skill) => ({ id: skill, skill, at }));
  const [trusted, untrusted] = [await testActor(t.db, "reporter"), await testActor(t.db, "author", { owners: ["x"] })];
  for (const key of [trusted, trusted, untrusted]) await takeSightings(t.db, key, { failedLoads });
  const known = await t.db.select().from(skills);
  expect([known.length, await stored()]).toEqual([1, undefined]);
  expect(await countFailedLoads(t.db, known[0].id, today())).toBe(1);
});
