import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { keys } from "@/db/schema/accounts";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { mergeSkills } from "@/lib/curation/housekeeping";
import { requireSkill } from "@/lib/skills/find-skill";
import { listDeltas } from "../figures/list-deltas";
import { moveTrials, retrustTrials } from "../reattribute";
import { evaluation, send, storedDeltas } from "../testing/trials";
import { parseTrial } from "../trial-record";
import { deleteTrials } from "./delete-trials";

const t = testDatabase();

test("trials give a headline, overall and by model, and sending them again adds nothing", async () => {
  const admin = await testActor(t.db);
  const criteria = [{ name: 'Keeps "quotes" \\ and \0', passed: true, evidence: "Yes" }];
  const trials = [...evaluation(90, { criteria, costUsd: 0.1 + 0.2 }), ...evaluation(60, { model: "small" }, "s")];
  const faultless = { rejected: [], ignoredFields: [], warnings: [] };
  expect(await send(t.db, admin, trials)).toEqual({ accepted: 12, updated: 0, duplicates: 0, ...faultless });
  expect(await send(t.db, admin, trials)).toEqual({ accepted: 0, updated: 0, duplicates: 12, ...faultless });
  expect(await storedDeltas(t.db)).toMatchObject({
    "": { delta: 35, tasks: 3, joint: false },
    m: { delta: 50, verdict: "helps" },
    small: { delta: 20 },
  });
  expect((await requireSkill(t.db, "acme/tidy")).listed).toBe(true);
});

test("a known id may be filled in and not contradicted, and a bad trial is refused alone", async () => {
  const admin = await testActor(t.db);
  const [first, second] = evaluation(90);
  await send(t.db, admin, [first]);
  const { goalCompletion: _, ...unscored } = second;
  const result = await send(t.db, admin, [
    { ...first, costUsd: 1 },
    { ...first, goalCompletion: 10 },
    { ...unscored, reward: 85 },
    unscored,
    second,
  ]);
  expect(result).toMatchObject({
    accepted: 1,
    updated: 1,
    rejected: [
      { index: 1, field: "goalCompletion" },
      { index: 2, field: "reward", message: expect.stringContaining("0.85") },
      { index: 3, field: "reward", message: expect.stringContaining("missing") },
    ],
  });
  expect((await storedDeltas(t.db))[""]).toMatchObject({ delta: null, tasks: 1, verdict: "not_enough_evidence" });
});

test("batches sent at once are all in the headline", async () => {
  const admin = await testActor(t.db);
  await Promise.all(evaluation(90).map((trial) => send(t.db, admin, [trial])));
  expect((await storedDeltas(t.db))[""]).toMatchObject({ delta: 50, tasks: 3 });
});

test("an author's trials count once the key is trusted, and only within its own namespace", async () => {
  const author = await testActor(t.db, "author", { owners: ["acme"] });
  await send(t.db, author, [...evaluation(90), ...evaluation(0, { skills: ["acme/tidy", "rival/neat"] }, "joint")]);
  expect([await storedDeltas(t.db), (await requireSkill(t.db, "acme/tidy")).listed]).toEqual([{}, false]);
  expect((await listDeltas(t.db, author, { groupBy: "model" })).groups).toEqual([]);
  await t.db.update(keys).set({ trusted: true }).where(eq(keys.id, author.key.id));
  await t.db.transaction((tx) => retrustTrials(tx, [author.key.id]));
  expect((await storedDeltas(t.db))[""].delta).toBe(50);
  expect(await storedDeltas(t.db, "rival/neat")).toEqual({});
});

test("a merge moves trials, which then pair with those of the other name", async () => {
  const admin = await testActor(t.db);
  const trials = evaluation(90).map((trial) =>
    trial.condition === "with_skill" ? { ...trial, skills: ["old/tidy"] } : trial,
  );
  await send(t.db, admin, trials);
  const [from, into] = [await requireSkill(t.db, "old/tidy"), await requireSkill(t.db, "acme/tidy")];
  await t.db.transaction((tx) => moveTrials(tx, from.id, into.id));
  expect((await storedDeltas(t.db))[""]).toMatchObject({ delta: 50, tasks: 3 });
});

test("only a curator removes trials, and the headline goes with them", async () => {
  const reporter = await testActor(t.db, "reporter");
  await send(t.db, reporter, evaluation(90));
  expect(() => deleteTrials(t.db, reporter, { skill: "acme/tidy" })).toThrow(/curator/);
  expect(await deleteTrials(t.db, await testActor(t.db, "curator"), { skill: "acme/tidy" })).toEqual({ deleted: 6 });
  expect(await storedDeltas(t.db)).toEqual({});
});

test("trials with a time and no id are still known after their skill is merged", async () => {
  const admin = await testActor(t.db);
  const dated = evaluation(90, { id: null, at: "2026-01-05T10:00:00Z", skills: ["old/tidy"] });
  await send(t.db, admin, [...dated, ...dated, ...evaluation(90)]);
  await mergeSkills(t.db, admin, { from: "old/tidy", into: "acme/tidy" });
  expect(await send(t.db, admin, [...dated, ...dated])).toMatchObject({ accepted: 0, duplicates: 12 });
});

test("a record that names no edition has no such field, so its derived id is what it was", () => {
  expect(parseTrial(evaluation(90)[0])).not.toHaveProperty("edition");
});
