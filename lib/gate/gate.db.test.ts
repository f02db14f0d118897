import fc from "fast-check";
import { expect, test } from "vitest";
import { auditEntries } from "@/db/schema/accounts";
import { skillDeltas } from "@/db/schema/trials";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM, visitor } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { catalogEntry, versions } from "@/lib/catalog/testing/catalog";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { touchSkills } from "@/lib/skills/write-skills";
import { monitor } from "./battery/monitor";
import { policyHistory } from "./deployments/policy-history";
import { addException, revertPolicy, savePolicy } from "./deployments/save-policy";
import { heldBack } from "./preview/held-back";
import { previewPolicy } from "./preview/preview-policy";
import { retrieve } from "./retrieval/retrieve";
import { servedSkill } from "./retrieval/served-skill";
import { tryTask } from "./retrieval/try-task";
import { searchSkills } from "./search-skills";
import { importSample, logRuns, TASKS } from "./testing/sample";

const t = testDatabase();
const ids = (reply) => reply.skills.map((skill) => skill.id);

test("retrieval gates, and never names what it held back", async () => {
  await importSample(t.db);
  const agent = await testActor(t.db, "reporter");
  const good = await retrieve(t.db, agent, { task: TASKS.good });
  expect(good).toMatchObject({ outcome: "ok", skills: [{ id: "acme/pdf-tables", quality: 0.9 }] });
  expect(good.skills[0].score).toBeCloseTo(good.skills[0].relevance * 0.9, 9);
  expect(await retrieve(t.db, agent, { task: TASKS.poor, minQuality: 0 })).toEqual({
    outcome: "low_quality_filtered",
    skills: [],
    deployment: "default",
    minQuality: 0.6,
  });
  expect(ids(await retrieve(t.db, SYSTEM, { task: TASKS.poor, minQuality: 0 }))).toEqual(["acme/price-scraper"]);
  expect(ids(await retrieve(t.db, agent, { task: TASKS.good, minQuality: 0.95 }))).toEqual([]);
  expect((await retrieve(t.db, agent, { task: TASKS.none })).outcome).toBe("no_relevant_skill");
  expect((await tryTask(t.db, agent, { task: TASKS.unsafe })).others).toBeNull();
  expect((await tryTask(t.db, SYSTEM, { task: TASKS.unsafe })).others).toMatchObject([{ hold: { rule: "hard_gate" } }]);
  const refusal = (skill) => servedSkill(t.db, agent, { skill }).catch((error) => error.message);
  expect(await refusal("price-scraper")).toBe(await refusal("never-imported"));
  expect(await servedSkill(t.db, agent, { skill: "PDF-tables" })).toMatchObject({ id: "acme/pdf-tables" });
});

test("another router's candidates are gated and ranked; an ambiguous name lists only what passes", async () => {
  await importSample(t.db);
  const call = (...pairs) =>
    retrieve(t.db, SYSTEM, { task: "x", candidates: pairs.map(([id, relevance]) => ({ id, relevance })) });
  expect(
    await call(["disk-cleaner", 1], ["acme/log-search", 0.5], ["ACME/pdf-tables", 0.4], ["log-search", 0.1]),
  ).toMatchObject({
    outcome: "low_quality_filtered",
    skills: [
      { id: "acme/pdf-tables", score: 0.36 },
      { id: "acme/log-search", score: 0.35 },
    ],
  });
  expect((await call()).outcome).toBe("no_relevant_skill");
  await importSkills(t.db, SYSTEM, { catalog: { skills: [catalogEntry("pdf-tables", 0.1)] } }, { owner: "hidden" });
  await expect(call(["pdf-tables", 1])).rejects.toMatchObject({
    kind: "conflict",
    extra: { candidates: ["acme/pdf-tables"] },
  });
});

test.each([
  [{ task: "  " }, /task: is empty/],
  [{ task: "x".repeat(20_001) }, /20,000 characters/],
  [{ task: "x", minQuality: 60 }, /from 0 to 1, not 60\. Did you mean 0\.6\?/],
  [{ task: "x", minQuality: -0.1 }, /from 0 to 1, not -0\.1\.$/],
  [{ task: "x", topK: 0 }, /topK: must be a whole number/],
  [{ task: "x", deployment: "prod\0" }, /no deployment "prod/],
])("a bad call says why (%#)", async (input, message) => {
  await expect(retrieve(t.db, SYSTEM, input)).rejects.toThrow(message);
});

test("a bound key uses its own deployment only, and only curators change policies", async () => {
  await savePolicy(t.db, SYSTEM, "Strict", { minQuality: 0.8 });
  const bound = await testActor(t.db, "curator", { deployment: "strict" });
  expect(await retrieve(t.db, bound, { task: "x" })).toMatchObject({ deployment: "strict", minQuality: 0.8 });
  await expect(retrieve(t.db, bound, { task: "x", deployment: "default" })).rejects.toMatchObject({
    kind: "forbidden",
  });
  await expect(savePolicy(t.db, bound, "default", { minQuality: 0 })).rejects.toMatchObject({ kind: "forbidden" });
  await expect(savePolicy(t.db, await testActor(t.db, "author"), "default", {})).rejects.toMatchObject({
    kind: "forbidden",
  });
  await expect(retrieve(t.db, visitor(false), { task: "x" })).rejects.toMatchObject({ kind: "unauthenticated" });
});

test("of two edits of one revision, one wins; a revert is a new, audited revision", async () => {
  await savePolicy(t.db, SYSTEM, "live", { minQuality: 0.5, floors: { safety: 0.4 } });
  const edits = await Promise.allSettled(
    [0.7, 0.8].map((minQuality) => savePolicy(t.db, SYSTEM, "live", { minQuality, revision: 1 })),
  );
  expect(edits.map((edit) => edit.reason?.kind ?? "saved").sort()).toEqual(["conflict", "saved"]);
  const reverted = await revertPolicy(t.db, SYSTEM, "live", { to: 1 });
  expect(reverted).toMatchObject({ revision: 3, policy: { minQuality: 0.5, floors: { safety: 0.4 } } });
  expect((await policyHistory(t.db, SYSTEM, "live")).revisions[0].changes).toEqual([
    expect.stringMatching(/^minQuality 0\.[78] → 0\.5$/),
  ]);
  expect((await t.db.select().from(auditEntries)).map((entry) => entry.action)).toEqual([
    "deployment.create",
    "deployment.update",
    "deployment.revert",
  ]);
});

test("an exception is for one version, and another process follows imports", async () => {
  await importSample(t.db);
  const otherProcess = Object.create(t.db);
  const served = async () =>
    (await retrieve(otherProcess, SYSTEM, { task: TASKS.poor })).skills.map((skill) => skill.version);
  expect(await served()).toEqual([]);
  await addException(t.db, SYSTEM, "default", { action: "admit", skill: "price-scraper", reason: "Needed for now" });
  const changed = catalogEntry("price-scraper", 0.5, { description: "Scrape product prices from shop pages, twice." });
  await importSkills(t.db, SYSTEM, { catalog: { skills: [changed] } }, { owner: "acme" });
  const [newer, older] = await versions(t.db, "acme/price-scraper");
  expect(await served()).toEqual([older.digest]);
  expect((await heldBack(t.db, SYSTEM, "default")).pending.rows).toMatchObject([{ version: newer.digest }]);
  await expect(
    addException(t.db, SYSTEM, "default", { action: "admit", skill: "disk-cleaner", reason: "Please" }),
  ).rejects.toThrow(/hard gate/);
});

test("results and trials can close the gate, and a preview shows the runs of what would leave", async () => {
  await importSample(t.db);
  await logRuns(t.db, "acme/pdf-tables", 12, false);
  await logRuns(t.db, "local/only-logged", 1, true);
  await aggregate(t.db);
  expect(await previewPolicy(t.db, SYSTEM, "default", { minExecutionScore: 50 })).toMatchObject({
    leaving: ["acme/pdf-tables"],
    leavingRuns: 12,
    leavingSkills: [{ recentRuns: 12, hold: { rule: "min_execution_score" } }],
    highestSafeThreshold: null,
  });
  const [{ skillId }] = await versions(t.db, "acme/log-search");
  await t.db.insert(skillDeltas).values({ skillId, model: "", verdict: "hurts", tasks: 5, joint: false });
  await touchSkills(t.db, [skillId]);
  expect((await previewPolicy(t.db, SYSTEM, "default", { refuseHurts: true })).leaving).toEqual(["acme/log-search"]);
  expect([...(await searchSkills(t.db, "log sear"))].sort((a, b) => b[1] - a[1])[0][0]).toBe(skillId);
  expect((await searchSkills(t.db, "only-logg")).size).toBeGreaterThan(0);
});

test("a preview equals what applying it does; raising only shrinks; a zero never comes back", async () => {
  const topics = ["invoices", "kubernetes", "spreadsheets", "certificates", "translations", "diagrams"];
  const rating = fc.oneof(
    { weight: 1, arbitrary: fc.constant(0) },
    { weight: 7, arbitrary: fc.integer({ min: 300, max: 1000 }).map((n) => n / 1000) },
  );
  const entries = fc
    .sample(fc.tuple(rating, rating, rating), { seed: 3, numRuns: 24 })
    .map(([rest, eval_safety, eval_executability], at) =>
      catalogEntry(`${topics[at % 6]}-${at}`, rest, {
        description: `Handles ${topics[at % 6]}.`,
        eval_safety,
        eval_executability,
      }),
    );
  await importSkills(t.db, SYSTEM, { catalog: { skills: entries } }, { owner: "acme" });
  const zeros = entries
    .filter((entry) => entry.eval_safety * entry.eval_executability === 0)
    .map(({ name }) => `acme/${name}`);
  const everySkill = entries.map(({ name }) => ({ id: `acme/${name}`, relevance: 1 }));
  expect(zeros.length).toBeGreaterThan(0);
  const agent = await testActor(t.db, "reporter");
  for (const task of [...topics, "invoices", "gardening"]) await retrieve(t.db, agent, { task });
  const admitted = async (minQuality?) =>
    ids(await retrieve(t.db, SYSTEM, { task: "x", topK: 99, minQuality, candidates: everySkill })).sort();
  const served = async () =>
    (
      await Promise.all(topics.map(async (task) => (ids(await retrieve(t.db, SYSTEM, { task })).length ? [task] : [])))
    ).flat();
  const liftable = everySkill.map(({ id }) => id).filter((id) => !zeros.includes(id));
  const change = fc.record({
    minQuality: fc.integer({ min: 500, max: 1000 }).map((n) => n / 1000),
    floors: fc.record({ safety: fc.constantFrom(0, 0.5, 0.9) }),
    exceptions: fc.array(
      fc.record({
        action: fc.constantFrom("admit", "block"),
        skill: fc.constantFrom(...liftable),
        reason: fc.constant("why"),
      }),
      { maxLength: 2 },
    ),
  });
  let lost = 0;
  await fc.assert(
    fc.asyncProperty(change, async (next) => {
      const [before, servedBefore] = [await admitted(), await served()];
      const preview = await previewPolicy(t.db, SYSTEM, "default", next);
      await savePolicy(t.db, SYSTEM, "default", next);
      const [after, servedAfter] = [await admitted(), await served()];
      expect(preview).toMatchObject({
        admitted: after.length,
        leaving: before.filter((id) => !after.includes(id)),
        entering: after.filter((id) => !before.includes(id)),
      });
      expect(preview.queriesLost.map(({ query, count }) => `${query} ${count}`).sort()).toEqual(
        servedBefore
          .filter((task) => !servedAfter.includes(task))
          .map((task) => `${task} ${task === "invoices" ? 2 : 1}`)
          .sort(),
      );
      lost += preview.queriesLost.length;
      const atZero = await admitted(0);
      expect(atZero).toEqual(expect.arrayContaining(after));
      expect(atZero.filter((id) => zeros.includes(id))).toEqual([]);
    }),
    { seed: 7, numRuns: 20 },
  );
  expect(lost).toBeGreaterThan(0);
  expect((await monitor(t.db, SYSTEM, { queries: ["gardening", "invoices"], minQuality: 0 })).no_relevant_skill).toBe(
    1,
  );
});
